package fmc.formats.cells;

import com.fasterxml.jackson.core.io.schubfach.DoubleToDecimal;
import com.fasterxml.jackson.core.io.schubfach.FloatToDecimal;
import fmc.api.InputException;
import java.text.Normalizer;
import java.util.Set;
import java.util.regex.Pattern;

/** The rules for one cell of a table, on the way out and on the way in. */
public final class Cells {
    private static final Set<String> MISSING =
            Set.of("", "NA", "NaN", "nan", "NAN", "-nan", "?", "N/A", "n/a", "#N/A", "<NA>", "NULL", "null");

    private static final Pattern DECIMAL = Pattern.compile("-?(0|[1-9]\\d*)\\.\\d+");

    private Cells() {}

    /** Whether a cell stands for no value. */
    public static boolean isMissing(String cell) {
        return MISSING.contains(cell);
    }

    /** Whether a cell is a plain decimal number, with a point. */
    public static boolean isNumber(String cell) {
        int start = pastSign(cell, 0);
        int at = pastDigits(cell, start);
        boolean point = cell.startsWith(".", at);
        at = point ? pastDigits(cell, at + 1) : at;
        if (at - start == (point ? 1 : 0)) {
            return false;
        }
        if (cell.startsWith("e", at) || cell.startsWith("E", at)) {
            int exponent = pastSign(cell, at + 1);
            return exponent < cell.length() && pastDigits(cell, exponent) == cell.length();
        }
        return at == cell.length();
    }

    private static int pastSign(String cell, int at) {
        return cell.startsWith("-", at) || cell.startsWith("+", at) ? at + 1 : at;
    }

    private static int pastDigits(String cell, int from) {
        int at = from;
        while (at < cell.length() && cell.charAt(at) >= '0' && cell.charAt(at) <= '9') {
            at++;
        }
        return at;
    }

    /** A class's name: 1.0 is 1 and 2.50 is 2.5, while 007 and 1e3 stay as they are. */
    public static String category(String cell) {
        if (!cell.endsWith("0")
                || cell.indexOf('.') < 0
                || !DECIMAL.matcher(cell).matches()) {
            return cell;
        }
        int end = cell.length();
        while (cell.charAt(end - 1) == '0') {
            end--;
        }
        return cell.substring(0, cell.charAt(end - 1) == '.' ? end - 1 : end);
    }

    /** A cell without the spaces around it, no-break ones included. */
    public static String trim(String cell) {
        int from = 0;
        int to = cell.length();
        while (from < to && isSpace(cell.charAt(from))) {
            from++;
        }
        while (to > from && isSpace(cell.charAt(to - 1))) {
            to--;
        }
        return cell.substring(from, to);
    }

    private static boolean isSpace(char c) {
        return c <= ' ' || Character.isSpaceChar(c);
    }

    /** Text that a file holds, with its accents composed; refused if it was decoded with the wrong encoding. */
    public static String text(String cell) {
        boolean plain = true;
        for (int i = 0; i < cell.length(); i++) {
            plain &= cell.charAt(i) < 128;
            if (cell.charAt(i) == '\uFFFD' || cell.charAt(i) == 0) {
                throw new InputException(show(cell) + " is not valid text; save the file as UTF-8, or set \"encoding\""
                        + " to the one that it uses, such as \"windows-1252\" or \"UTF-16\"");
            }
        }
        return plain ? cell : Normalizer.normalize(cell, Normalizer.Form.NFC);
    }

    /** A cell as a message quotes it: short, and without control characters. */
    public static String show(String cell) {
        String start = cell.length() > 40 ? cell.substring(0, 40) + "..." : cell;
        return '"' + start.replaceAll("\\p{Cc}", "?") + '"';
    }

    /** The shortest text that reads back as this number, the same on every JDK; empty for NaN. */
    public static String of(double value) {
        return Double.isNaN(value) ? "" : whole(DoubleToDecimal.toString(value), value);
    }

    /** The shortest text that reads back as this float32. */
    public static String ofFloat(float value) {
        return Float.isNaN(value) ? "" : whole(FloatToDecimal.toString(value), value);
    }

    private static String whole(String text, double value) {
        if (text.endsWith(".0")) {
            return text.substring(0, text.length() - 2);
        }
        return Math.abs(value) < 1e15 && value == Math.rint(value) ? Long.toString((long) value) : text;
    }

    /** Puts an apostrophe before text that a spreadsheet would run as a formula. */
    public static String guard(String text) {
        return isFormula(text) && !isNumber(text) ? "'" + text : text;
    }

    /** Undoes {@link #guard}. */
    public static String unguard(String cell) {
        return cell.startsWith("'") && isFormula(cell) ? cell.substring(1) : cell;
    }

    /** Looks past apostrophes, so that guarding can be undone, and past spaces, as spreadsheets do. */
    private static boolean isFormula(String text) {
        int at = 0;
        while (at < text.length() && (text.charAt(at) == '\'' || text.charAt(at) == ' ')) {
            at++;
        }
        return at < text.length() && "=+-@\t\r\n".indexOf(text.charAt(at)) >= 0;
    }
}
