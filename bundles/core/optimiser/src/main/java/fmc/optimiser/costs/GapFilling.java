package fmc.optimiser.costs;

import java.util.Arrays;

/** Fills a row's missing values, as a reference vector may have none. */
public final class GapFilling {
    private GapFilling() {}

    /** Fills a row's gaps in place. */
    public static double[] filled(double[] row, double[] from) {
        Arrays.setAll(row, c -> Double.isNaN(row[c]) ? from[c] : row[c]);
        return row;
    }
}
