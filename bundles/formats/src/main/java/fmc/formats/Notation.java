package fmc.formats;

import fmc.api.InputException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a table writes numbers.
 *
 * @param decimal the decimal mark, a point or a comma
 * @param settled whether the other mark is known to part thousands, so that 1,234 and 1.234 are clear
 */
public record Notation(char decimal, boolean settled) {
    public static final Notation POINT = new Notation('.', false);

    static final String INFINITE = "the value is infinite or too large; give a finite number, or mark it as missing";

    /** Apart, so that a clean file never waits for them to compile. */
    private static final class Forms {
        static final Pattern GROUPED =
                Pattern.compile("[-+]?[1-9]\\d{0,2}([., '\\u2019])\\d{3}((?:\\1\\d{3}){0,9})(?:(?!\\1)([.,])\\d++)?");
        static final Pattern INFINITY = Pattern.compile("(?i)[-+]?(inf|infinity|\\u221E)");
        static final Pattern DRESSED = Pattern.compile("[-+(<>~]?\\p{Sc}? ?-?\\d{1,20}(?:[., ']\\d{3}){0,9}([.,]\\d++)?"
                + "(?: ?[%)\\p{Sc}\\u00B0-][CF]?| [\\p{L}/]{1,4}\\d?|(?<=[.,]\\d{1,9})[\\p{L}/]{1,4})?");
    }

    /** The notation that these rows show, unless the user gave the mark. Semicolons go with decimal commas. */
    public static Notation of(@Nullable String given, List<Line> rows, boolean semicolons) {
        if (given != null) {
            if (!given.equals(".") && !given.equals(",")) {
                throw new InputException("decimal", "must be \".\" or \",\"");
            }
            return new Notation(given.charAt(0), true);
        }
        Evidence evidence = new Evidence(semicolons);
        for (Line row : rows) {
            for (String cell : row.cells()) {
                evidence.add(cell);
            }
        }
        return evidence.notation();
    }

    /** Counts the cells that show which mark is the decimal one. */
    private static final class Evidence {
        private final boolean semicolons;
        private int points;
        private int commas;
        private boolean thousands;
        private boolean unclearPoints;

        Evidence(boolean semicolons) {
            this.semicolons = semicolons;
        }

        void add(String cell) {
            int point = cell.lastIndexOf('.');
            int comma = cell.lastIndexOf(',');
            if (comma < 0 && point >= 0 && Cells.isNumber(cell)) {
                boolean unclear = semicolons && isGrouped(cell);
                unclearPoints |= unclear;
                points += unclear ? 0 : 1;
            } else if (comma >= 0 && Cells.isNumber(cell.replace(',', '.'))) {
                commas += semicolons || !isGrouped(cell) ? 1 : 0;
            } else if (comma >= 0 && isGrouped(plain(cell))) {
                boolean commaIsDecimal = comma > point && comma == cell.indexOf(',');
                thousands |= point >= 0 || !commaIsDecimal;
                commas += commaIsDecimal ? 1 : 0;
                points += commaIsDecimal ? 0 : 1;
            }
        }

        Notation notation() {
            boolean comma = commas > points || (unclearPoints && points == 0);
            return new Notation(comma ? ',' : '.', thousands && (points == 0 || commas == 0));
        }
    }

    /** Whether a cell is meant as a number, even if it cannot be read as one: 1,5 or Inf or 12 kg. */
    public static boolean looksNumeric(String cell) {
        if (Cells.isNumber(cell)) {
            return true;
        }
        if (cell.isEmpty() || cell.length() > 64 || Character.isLetter(cell.charAt(0))) {
            return cell.equalsIgnoreCase("inf") || cell.equalsIgnoreCase("infinity");
        }
        String plain = plain(cell);
        return Cells.isNumber(plain.replace(',', '.'))
                || Forms.INFINITY.matcher(plain).matches()
                || Forms.DRESSED.matcher(plain).matches();
    }

    /** The number in a cell, or NaN if it is missing. */
    public double parse(String cell) {
        if (Cells.isMissing(cell)) {
            return Double.NaN;
        }
        String text = decimal == '.' && Cells.isNumber(cell) ? cell : withPoint(plain(cell));
        if (Cells.isMissing(text)) {
            return Double.NaN;
        }
        double value = Double.parseDouble(text);
        if (Double.isInfinite(value)) {
            throw new InputException(INFINITE);
        }
        return value;
    }

    private String withPoint(String cell) {
        char other = decimal == '.' ? ',' : '.';
        if (Cells.isMissing(cell) || (cell.indexOf(other) < 0 && Cells.isNumber(cell.replace(decimal, '.')))) {
            return cell.replace(decimal, '.');
        }
        Matcher grouped = Forms.GROUPED.matcher(cell);
        if (grouped.matches() && grouped.group(1).charAt(0) != decimal) {
            String mark = grouped.group(3);
            boolean clear = settled || mark != null || !grouped.group(2).isEmpty() || cell.indexOf(other) < 0;
            if (!clear) {
                throw new InputException(
                        Cells.show(cell) + " may be a whole number or a fraction; set \"decimal\" to \"" + decimal
                                + "\" for a whole number, or to \"" + other + "\" for a fraction");
            }
            if (mark == null || mark.charAt(0) == decimal) {
                return cell.replace(grouped.group(1), "").replace(decimal, '.');
            }
        }
        if (Forms.INFINITY.matcher(cell).matches()) {
            throw new InputException(INFINITE);
        }
        throw new InputException(Cells.show(Cells.text(cell))
                + (Cells.isNumber(cell.replace(other, '.'))
                        ? " does not have the decimal mark \"" + decimal + "\"; correct it, or set \"decimal\" to \""
                                + other + "\""
                        : " is not a plain number; correct it, mark it as missing, or \"ignore\" the column"));
    }

    private static boolean isGrouped(String cell) {
        return Forms.GROUPED.matcher(cell).matches();
    }

    /** Without typography: minus signs, wide digits and no-break spaces become their plain forms. */
    private static String plain(String cell) {
        StringBuilder plain = new StringBuilder(cell.length());
        for (int i = 0; i < cell.length(); i++) {
            char c = cell.charAt(i);
            boolean wide = c >= '\uFF01' && c <= '\uFF5E';
            plain.append(c == '\u2212' ? '-' : Character.isSpaceChar(c) ? ' ' : wide ? (char) (c - 0xFEE0) : c);
        }
        return Cells.trim(plain.toString());
    }
}
