package fmc.formats;

import com.fasterxml.jackson.core.io.schubfach.DoubleToDecimal;
import com.fasterxml.jackson.core.io.schubfach.FloatToDecimal;
import java.util.Set;
import java.util.regex.Pattern;

/** The rules for one cell of a table, on the way out and on the way in. */
public final class Cells {
    private static final Set<String> MISSING =
            Set.of("", "NA", "NaN", "nan", "NAN", "-nan", "?", "N/A", "n/a", "#N/A", "<NA>", "NULL", "null");
    private static final Pattern NUMBER = Pattern.compile("[-+]?+(\\d++\\.?+\\d*+|\\.\\d++)([eE][-+]?+\\d++)?+");

    private Cells() {}

    /** Whether a cell stands for no value. */
    public static boolean isMissing(String cell) {
        return MISSING.contains(cell);
    }

    /** Whether a cell is a plain decimal number, with a point. */
    public static boolean isNumber(String cell) {
        return NUMBER.matcher(cell).matches();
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
