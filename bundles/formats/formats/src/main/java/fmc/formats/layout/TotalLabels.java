package fmc.formats.layout;

import fmc.api.InputException;

/** Rows that call themselves totals. Those that only their numbers show are found once a table has been read. */
public final class TotalLabels {
    private TotalLabels() {}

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
