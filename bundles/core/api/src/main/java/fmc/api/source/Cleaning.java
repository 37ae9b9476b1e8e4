package fmc.api.source;

import java.util.List;

/**
 * What the user says about a table's gaps and totals. fmc itself applies it to the numbers of every source. A source
 * that reads cells of text applies it to their words.
 *
 * @param missing the cells that stand for no value, besides the usual ones
 */
public record Cleaning(List<String> missing, Totals totals) {
    public static final Cleaning DEFAULT = new Cleaning(List.of(), Totals.REFUSE);

    /** What to do with a row that sums others up. */
    public enum Totals {
        /** Stop, since a sum would pass for a measurement. */
        REFUSE,
        KEEP,
        DROP
    }
}
