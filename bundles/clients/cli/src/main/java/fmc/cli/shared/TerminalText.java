package fmc.cli.shared;

import java.math.BigDecimal;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/** Numbers, times and users' text as a terminal shows them. */
public final class TerminalText {
    private TerminalText() {}

    /** Six significant digits. */
    static String number(double value) {
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? "nothing" : Double.toString(value);
        }
        BigDecimal rounded = new BigDecimal(value, new MathContext(6)).stripTrailingZeros();
        return Math.abs(value) >= 1e-4 && Math.abs(value) < 1e9 ? rounded.toPlainString() : rounded.toString();
    }

    static String duration(double seconds) {
        long whole = Math.round(seconds);
        if (whole < 10) {
            return (double) Math.round(seconds * 10) / 10 + " s";
        }
        return whole < 100
                ? whole + " s"
                : whole < 6000
                        ? whole / 60 + " min " + whole % 60 + " s"
                        : whole / 3600 + " h " + whole % 3600 / 60 + " min";
    }

    public static String padded(String text, int width) {
        return text + " ".repeat(Math.max(0, width - text.length()));
    }

    /** Replaces control characters with spaces, so that text from a file cannot control the terminal. */
    public static String printable(@Nullable String text) {
        StringBuilder safe = new StringBuilder(String.valueOf(text));
        for (int i = 0; i < safe.length(); i++) {
            if (Character.isISOControl(safe.charAt(i)) && safe.charAt(i) != '\n') {
                safe.setCharAt(i, ' ');
            }
        }
        return safe.toString();
    }
}
