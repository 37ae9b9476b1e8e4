package fmc.formats;

import fmc.api.InputException;

/** What to do with rows that start with the word "Total". */
public enum Totals {
    /** Stop if the last row is one, since a sum would pass for a measurement. */
    REFUSE,
    KEEP,
    DROP;

    /** What a source's parameter {@code totals} means. */
    public static final String MEANING =
            "What to do with rows that start with the word Total; refuse looks only at the last row";

    public static boolean isTotal(String firstCell) {
        String word = firstCell.endsWith(":") ? firstCell.substring(0, firstCell.length() - 1) : firstCell;
        return word.equalsIgnoreCase("total")
                || word.equalsIgnoreCase("totals")
                || word.equalsIgnoreCase("grand total");
    }

    /** The complaint about a last row of totals. */
    public static InputException refusal(String place) {
        return new InputException(
                place, "looks like a row of totals; delete it, or set \"totals\" to \"drop\" or \"keep\"");
    }
}
