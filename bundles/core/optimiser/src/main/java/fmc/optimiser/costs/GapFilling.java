package fmc.optimiser.costs;

import java.util.Arrays;

/** What it takes for a row to become a reference vector. */
public final class GapFilling {
    private GapFilling() {}

    /** Fills a row's gaps in place. */
    public static double[] filled(double[] row, double[] from) {
        Arrays.setAll(row, c -> Double.isNaN(row[c]) ? from[c] : row[c]);
        return row;
    }
}
