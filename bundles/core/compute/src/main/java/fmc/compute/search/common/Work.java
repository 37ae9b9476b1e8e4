package fmc.compute.search.common;

/** Estimates what inner products cost, in processor cycles, so that methods can be compared without a clock. */
public final class Work {
    /** The multiplications that a core does in a cycle, when it scores whole runs of codes. */
    private static final double PER_CYCLE = 28;

    private Work() {}

    /** One row against so many codes that lie side by side. */
    public static double ofRuns(double codes, int width) {
        return codes * (width + 6) / PER_CYCLE;
    }

    /** So many inner products that are each taken on their own. */
    public static double ofSingles(long count, int width) {
        return count * (20 + width * 3.5 / PER_CYCLE);
    }
}
