package fmc.formats.cells;

import fmc.api.InputException;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a table writes numbers.
 *
 * @param decimal the decimal mark, a point or a comma
 * @param settled whether the other mark is known to part thousands, so that 1,234 and 1.234 are clear
 * @param units the currency or percent sign that each column's first rows show; empty for plain numbers
 * @param missing the user's own words for a gap
 */
public record Notation(char decimal, boolean settled, Map<Integer, String> units, List<String> missing) {
    public static final Notation POINT = new Notation('.', false, Map.of(), List.of());

    public static final String INFINITE =
            "the value is infinite or too large; give a finite number, or mark it as missing";

    /** These stand for no value among numbers. Among words they may be classes. */
    private static final Set<String> GAPS = Set.of(
            "None", "none", "-", "--", "---", "\u2013", "\u2014", ".", "..", "...", "\u2026", "na", "Na", "n.a.",
            "N.A.", "Nan", "-NaN", "Null", "nil", "missing", "Missing", "\\N");

    /** Apart, so that a clean file never waits for them to compile. */
    private static final class Forms {
        static final Pattern GROUPED =
                Pattern.compile("[-+]?[1-9]\\d{0,2}([., '\\u2019])\\d{3}((?:\\1\\d{3}){0,9})(?:(?!\\1)([.,])\\d++)?");
        static final Pattern INDIAN = Pattern.compile("[1-9]\\d?(,\\d\\d){1,6},\\d{3}(\\.\\d++)?");
        static final Pattern ERROR = Pattern.compile("#([\\p{Lu}/0\\u00A1\\u00BF]{3,12}[!?]|NV|N/[A-Z])");
        static final Pattern INFINITY = Pattern.compile("(?i)[-+]?(inf|infinity|\\u221E)");
        static final Pattern ANNOTATED =
                Pattern.compile("[-+(<>~]?\\p{Sc}? ?-?\\d{1,20}(?:[., ']\\d{3}){0,9}([.,]\\d++)?"
                        + "(?: ?[%)\\p{Sc}\\u00B0*-][CF*]?| [\\p{L}/]{1,4}\\d?|(?<=[.,]\\d{1,9})[\\p{L}/]{1,4})?");
    }

    /** The notation that these rows show, unless the user gave the mark. Semicolons go with decimal commas. */
    public static Notation of(@Nullable String given, List<SampleRow> rows, boolean semicolons, List<String> missing) {
        if (given != null && !given.equals(".") && !given.equals(",")) {
            throw new InputException("decimal", "must be \".\" or \",\"");
        }
        NotationEvidence evidence = new NotationEvidence(rows, semicolons);
        return new Notation(
                given == null ? evidence.decimal() : given.charAt(0),
                given != null || evidence.showsThousands(),
                evidence.units(),
                missing);
    }

    /** The notation of a format that writes numbers with a point, given the first cells of its columns of strings. */
    public static Notation ofStrings(Map<Integer, List<String>> columns, List<String> missing) {
        Map<Integer, String> units = new HashMap<>();
        columns.forEach((column, cells) -> new NotationEvidence(SampleRow.column(cells), false)
                .units()
                .values()
                .forEach(unit -> units.put(column, unit)));
        return new Notation('.', false, units, missing);
    }

    /** Whether a cell in a column of numbers stands for no value. */
    public static boolean isGap(String cell) {
        return Cells.isMissing(cell) || GAPS.contains(cell) || isError(cell);
    }

    /** Whether a cell is a spreadsheet's error in any language, such as #DIV/0!, #NAME? or #WERT!. */
    private static boolean isError(String cell) {
        return cell.startsWith("#") && Forms.ERROR.matcher(cell).matches();
    }

    /** Whether a cell is meant as a number, even if it cannot be read as one: 1,5 or Inf or 12 kg. */
    public static boolean looksNumeric(String cell) {
        if (Cells.isNumber(cell)) {
            return true;
        }
        if (cell.isEmpty() || cell.length() > 64 || startsAsWord(cell)) {
            return cell.equalsIgnoreCase("inf") || cell.equalsIgnoreCase("infinity");
        }
        String plain = plain(cell);
        Amount amount = Amount.of(plain);
        return Cells.isNumber(amount.digits().replace(',', '.'))
                || amount.isZero()
                || isGrouped(amount.digits())
                || Forms.INFINITY.matcher(plain).matches()
                || Forms.INDIAN.matcher(amount.digits()).matches()
                || Forms.ANNOTATED.matcher(plain).matches();
    }

    /** Whether a cell starts with a letter that is not part of a currency, as in US$5 or USD 5.00. */
    static boolean startsAsWord(String cell) {
        return Character.isLetter(cell.charAt(0))
                && !(cell.length() > 3 && Character.isUpperCase(cell.charAt(0)) && hasCurrencyEnd(cell));
    }

    private static boolean hasCurrencyEnd(String cell) {
        return cell.charAt(1) == '$' || cell.charAt(2) == '$' || Character.isSpaceChar(cell.charAt(3));
    }

    /** The number in a cell, or NaN if it is missing. */
    public double parse(String cell) {
        return parse(cell, -1);
    }

    /** The same for a cell that must have its column's unit, if it has any. */
    public double parse(String cell, int column) {
        if (isGap(cell) || missing.contains(cell)) {
            return Double.NaN;
        }
        double value = decimal == '.' && Cells.isNumber(cell) ? Double.parseDouble(cell) : amount(cell, column);
        if (Double.isInfinite(value)) {
            throw new InputException(INFINITE);
        }
        return value;
    }

    private double amount(String cell, int column) {
        String plain = plain(cell);
        if (isGap(plain)) {
            return Double.NaN;
        }
        Amount amount = Amount.of(plain);
        String digits = amount.isZero() ? "0" : withPoint(amount, cell);
        String unit = amount.unit();
        String usual = units.getOrDefault(column, unit);
        if (!unit.isEmpty() && !unit.equals(usual)) {
            throw new InputException(Cells.show(cell) + " is in " + unit + ", but its column also has "
                    + (usual.isEmpty() ? "plain numbers" : usual)
                    + "; give the whole column one unit, or \"ignore\" it");
        }
        double size = Double.parseDouble(digits);
        if (unit.equals(Amount.PERCENT) && size != 0 && Double.isFinite(size)) {
            size = new BigDecimal(digits).scaleByPowerOfTen(-2).doubleValue();
        }
        return amount.negative() ? -size : size;
    }

    /** An amount's digits as a plain decimal number with no sign. */
    private String withPoint(Amount amount, String cell) {
        String digits = amount.digits();
        char other = decimal == '.' ? ',' : '.';
        boolean signed = digits.startsWith("-") || digits.startsWith("+");
        if (!signed && digits.indexOf(other) < 0 && Cells.isNumber(digits.replace(decimal, '.'))) {
            return digits.replace(decimal, '.');
        }
        Matcher grouped = Forms.GROUPED.matcher(digits);
        if (!signed && grouped.matches() && grouped.group(1).charAt(0) != decimal) {
            String mark = grouped.group(3);
            boolean clear = settled || mark != null || !grouped.group(2).isEmpty() || digits.indexOf(other) < 0;
            if (!clear) {
                throw new InputException(
                        Cells.show(cell) + " may be a whole number or a fraction; set \"decimal\" to \"" + decimal
                                + "\" for a whole number, or to \"" + other + "\" for a fraction");
            }
            if (mark == null || mark.charAt(0) == decimal) {
                return digits.replace(grouped.group(1), "").replace(decimal, '.');
            }
        }
        if (decimal == '.' && Forms.INDIAN.matcher(digits).matches()) {
            return digits.replace(",", "");
        }
        if (Forms.INFINITY.matcher(digits).matches()) {
            throw new InputException(INFINITE);
        }
        throw new InputException(Cells.show(Cells.text(cell))
                + (!signed && Cells.isNumber(digits.replace(other, '.'))
                        ? " does not have the decimal mark \"" + decimal + "\"; correct it, or set \"decimal\" to \""
                                + other + "\""
                        : " is not a plain number; correct it, list it under \"missing\" if it stands for no value,"
                                + " or \"ignore\" the column"));
    }

    /** Whether a cell could be a number whose thousands are parted. */
    static boolean isGrouped(String cell) {
        return Forms.GROUPED.matcher(cell).matches();
    }

    /** Without typography: minus signs, dashes, wide digits and no-break spaces become their plain forms. */
    public static String plain(String cell) {
        StringBuilder plain = new StringBuilder(cell.length());
        for (int i = 0; i < cell.length(); i++) {
            char c = cell.charAt(i);
            boolean wide = c >= '\uFF01' && c <= '\uFF5E';
            boolean dash = c == '\u2212' || c == '\u2013' || c == '\u2014';
            plain.append(dash ? '-' : Character.isSpaceChar(c) ? ' ' : wide ? (char) (c - 0xFEE0) : c);
        }
        return Cells.trim(plain.toString());
    }
}
