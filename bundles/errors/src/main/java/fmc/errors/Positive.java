package fmc.errors;

import java.util.Optional;

/** The domain of the errors that take logarithms. */
final class Positive {
    private Positive() {}

    static Optional<String> objection(double[] x) {
        for (double value : x) {
            if (value <= 0) {
                return Optional.of("needs values above 0, not " + value);
            }
        }
        return Optional.empty();
    }
}
