package fmc.formats.cells;

import java.util.Currency;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A number as accounts write it, taken apart: $2,039.06, 40%, (51.54) or 12,50 EUR.
 *
 * @param digits what is left, which need not be a number
 * @param unit a currency, a percent sign, or empty
 */
public record Amount(boolean negative, String digits, String unit) {
    static final String PERCENT = "%";

    private static final String CURRENCY = "[A-Z]{0,2}\\p{Sc}";
    private static final Pattern UNIT_FIRST = Pattern.compile("(" + CURRENCY + "|[A-Z]{3}(?= .*[.,]\\d))(.+)");
    private static final Pattern UNIT_LAST = Pattern.compile("(.*[-\\d)] ?)(%|" + CURRENCY + "|(?<= )[A-Z]{3})");
    private static final Pattern MINUS_LAST = Pattern.compile(".*[.,]\\d+-");

    /** Takes one sign and one unit off a cell, in either order. */
    public static Amount of(String cell) {
        return new Amount(false, cell, "").withoutSign().withoutUnit().withoutSign();
    }

    private Amount withoutSign() {
        int end = digits.length() - 1;
        if (negative || end < 1) {
            return this;
        } else if (digits.startsWith("(") && digits.endsWith(")")) {
            return new Amount(true, digits.substring(1, end).strip(), unit);
        } else if (digits.startsWith("-") || digits.startsWith("+")) {
            return new Amount(digits.startsWith("-"), digits.substring(1).strip(), unit);
        }
        return MINUS_LAST.matcher(digits).matches() ? new Amount(true, digits.substring(0, end), unit) : this;
    }

    private Amount withoutUnit() {
        Matcher first = UNIT_FIRST.matcher(digits);
        if (first.matches() && isUnit(first.group(1))) {
            return new Amount(negative, first.group(2).strip(), first.group(1));
        }
        Matcher last = UNIT_LAST.matcher(digits);
        return last.matches() && isUnit(last.group(2))
                ? new Amount(negative, last.group(1).strip(), last.group(2))
                : this;
    }

    private static boolean isUnit(String symbol) {
        return !Character.isLetter(symbol.charAt(symbol.length() - 1)) || Codes.ALL.contains(symbol);
    }

    /** Apart, so that few files wait for the list. */
    private static final class Codes {
        static final List<String> ALL = Currency.getAvailableCurrencies().stream()
                .map(Currency::getCurrencyCode)
                .toList();
    }

    /** Accounts write a zero amount as a dash beside its currency. */
    boolean isZero() {
        return digits.equals("-") && !unit.isEmpty() && !unit.equals(PERCENT);
    }

    /** Whether its currency is one that is written with a decimal point, so that a comma parts thousands. */
    boolean takesPoint() {
        return unit.equals("$") || unit.equals("US$") || unit.equals("\u00A3") || unit.equals("\u00A5");
    }
}
