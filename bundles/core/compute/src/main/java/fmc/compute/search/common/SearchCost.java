package fmc.compute.search.common;

import fmc.compute.simd.Loop;

/** Estimates what inner products cost, in processor cycles, so that methods can be compared without a clock. */
public final class SearchCost {
    /** Compiling one method's loops. */
    public static final double COMPILING = 2e8;

    /** The multiplications that a core does in a cycle, when it scores whole runs of codes. */
    private static final double PER_CYCLE = 28;

    private SearchCost() {}

    /** One row against so many codes that lie side by side, and finding the least. */
    public static double ofRuns(double codes, int width) {
        return codes * (width + 6) / PER_CYCLE;
    }

    /** The same in 16-bit integers, with the rounding of the row. */
    public static double ofIntegerRuns(double codes, int width) {
        return 60 + width / 3.0 + codes * (width / 1.9 + 12) / PER_CYCLE;
    }

    /** So many inner products that are each taken on their own. */
    public static double ofSingles(double count, int width) {
        return count * (50 + width * 3.5 / PER_CYCLE);
    }

    /** Compiling a method's loops, which is paid once and not for each row. */
    public static double ofCompiling(Loop loop, long rows) {
        return loop.isReady() ? 0 : COMPILING / (double) rows;
    }
}
