package fmc.compute.search.common;

/** Estimates what inner products cost, in processor cycles, so that methods can be compared without a clock. */
public final class SearchCost {
    /** The multiplications that a core does in a cycle, when it scores whole runs of codes. */
    private static final double PER_CYCLE = 28;

    private SearchCost() {}

    /** One row against so many codes that lie side by side. */
    public static double ofRuns(double codes, int width) {
        return codes * (width + 6) / PER_CYCLE;
    }

    /** Keeping a row's bound for each of so many codes. They come from main memory, which must also be claimed once. */
    public static double ofBounds(int codes) {
        return 1.5 * codes;
    }

    /** So many inner products that are each taken on their own. */
    public static double ofSingles(long count, int width) {
        return count * (20 + width * 3.5 / PER_CYCLE);
    }
}
