package fmc.compute.search.common;

/** Trying a method takes time, so one that keeps losing is tried less and less often. */
public final class Backoff {
    private static final int LONGEST = 6;

    private int losses;
    private int rest;

    /** Whether to try the method for this search. */
    public boolean due() {
        return rest-- <= 0;
    }

    /** A first codebook is often rough where the next is smooth, so one loss says little. */
    public void tried(boolean won) {
        losses = won ? 0 : losses + 1;
        rest = losses < 2 ? 0 : 1 << Math.min(losses, LONGEST);
    }

    /** Leaves the method out of so many searches. */
    public void skip(int searches) {
        rest = searches;
    }
}
