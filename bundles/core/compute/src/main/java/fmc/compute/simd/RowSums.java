package fmc.compute.simd;

/** Adds rows of a float32 table in order, with the same bits on vectors of any width, or on none. */
public final class RowSums {
    /** Rows are added so many at a time. */
    public static final int AT_ONCE = 4;

    private RowSums() {}

    /**
     * to = a stretch of {@code from}, plus the table's rows that start at these places. The places are a multiple of {@link #AT_ONCE}, and
     * the length one of {@link RankingLoops#RUN}. Callers check the arrays' lengths.
     */
    public static void add(
            float[] from, int fromAt, float[] table, int[] places, float[] to, int length, Arithmetic arithmetic) {
        for (int p = 0; p < places.length; p += AT_ONCE) {
            float[] sums = p == 0 ? from : to;
            int at = p == 0 ? fromAt : 0;
            if (arithmetic.lanes() > 1) {
                VectorRowSums.add(sums, at, table, places[p], places[p + 1], places[p + 2], places[p + 3], to, length);
                continue;
            }
            for (int i = 0; i < length; i++) {
                to[i] = sums[at + i]
                        + table[places[p] + i]
                        + table[places[p + 1] + i]
                        + table[places[p + 2] + i]
                        + table[places[p + 3] + i];
            }
        }
    }
}
