package fmc.ingest.advice;

import java.util.OptionalDouble;

/** How the training of a map of this size should end. See docs/quality.md. */
record MapSchedule(long rows, int columns, double codes) {
    /** The value of {@code refine}. */
    static final double PULL = 0.2;

    /** A map is refined if an epoch takes no more multiplications than this, counting at least so many codes. */
    private static final double MOST_REFINED = 1e8;

    private static final int LEAST_CODES_COUNTED = 400;

    /** With many rows to a code, a map keeps its order under a narrower kernel. */
    private static final int MANY_ROWS_TO_A_CODE = 40;

    private static final double CROWDED_LAST_SIGMA = 0.4;

    /** With many columns, neighbouring codes lie far apart and smoothing costs more, so the kernel ends narrower. */
    private static final int MANY_COLUMNS = 40;

    private static final double WIDE_LAST_SIGMA = 0.46;

    /** Whether the job is so small that the ten steps of the batch optimiser's {@code refine} would not be noticed. */
    boolean isRefined() {
        return (double) rows * columns * Math.max(codes, LEAST_CODES_COUNTED) <= MOST_REFINED;
    }

    /** The kernel's last width for a map that is not refined, if the usual one does not suit. */
    OptionalDouble lastSigma() {
        if ((double) rows >= MANY_ROWS_TO_A_CODE * codes) {
            return OptionalDouble.of(CROWDED_LAST_SIGMA);
        }
        return columns >= MANY_COLUMNS ? OptionalDouble.of(WIDE_LAST_SIGMA) : OptionalDouble.empty();
    }
}
