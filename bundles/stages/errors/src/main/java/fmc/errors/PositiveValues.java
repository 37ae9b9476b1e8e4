package fmc.errors;

import java.util.Optional;

/** What the errors that take logarithms share: their check for positive values, and an exact log of a ratio. */
final class PositiveValues {
    private PositiveValues() {}

    /** log(x / w), with all its digits when the two are close. */
    static double logRatio(double x, double w) {
        return Math.abs(x - w) < w / 2 ? Math.log1p((x - w) / w) : Math.log(x) - Math.log(w);
    }

    static Optional<String> objection(double[] x) {
        for (double value : x) {
            if (value <= 0) {
                return Optional.of("needs values above 0, not " + value);
            }
        }
        return Optional.empty();
    }
}
