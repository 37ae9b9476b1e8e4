package fmc.api.source;

import java.util.List;

/**
 * What the user says about a table's gaps and totals. fmc itself applies it to the numbers of every source. A source
 * that reads cells of text applies it to their words.
 *
 * @param missing the cells that stand for no value, besides the usual ones
 * @param keepsEmptyRows whether rows of bare delimiters at a table's end are rows, as they are in new data for a model
 */
public record Cleaning(List<String> missing, Totals totals, boolean keepsEmptyRows) {
    public static final Cleaning DEFAULT = new Cleaning(List.of(), Totals.REFUSE);

    /** For a table to train on. */
    public Cleaning(List<String> missing, Totals totals) {
        this(missing, totals, false);
    }

    /** What to do with a row that sums others up. */
    public enum Totals {
        /** Stop, since a sum would pass for a measurement. */
        REFUSE,
        KEEP,
        DROP
    }
}
