package fmc.conformance;

import fmc.api.InputException;
import fmc.api.Matrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Assertions that word a fault for a stage's author. */
final class Expect {
    /** For two ways of computing one number, which round differently. */
    static final double ROUNDING = 1e-9;

    private Expect() {}

    static void that(boolean holds, String otherwise) {
        if (!holds) {
            throw new AssertionError(otherwise);
        }
    }

    static void finite(double... values) {
        for (double value : values) {
            if (!Double.isFinite(value)) {
                throw new AssertionError("one is " + value);
            }
        }
    }

    static void close(String what, double actual, double expected, double tolerance) {
        if (!(Math.abs(actual - expected) <= tolerance * Math.max(1, Math.abs(expected)))) {
            throw new AssertionError(what + " is " + actual + ", and should be " + expected);
        }
    }

    static void probabilities(String what, double[] row) {
        that(Arrays.stream(row).allMatch(p -> p >= 0), what + " holds a negative value or NaN");
        close("the sum of " + what, Arrays.stream(row).sum(), 1, ROUNDING);
    }

    static void shape(String what, Matrix matrix, int rows, int columns) {
        that(
                matrix.rows() == rows && matrix.columns() == columns,
                what + " is a " + matrix + ", and should be " + rows + " x " + columns);
    }

    /** Runs a call that has been given these arrays, and may not write to them. */
    static void untouched(Runnable call, double[]... inputs) {
        double[][] before = Stream.of(inputs).map(double[]::clone).toArray(double[][]::new);
        call.run();
        that(Arrays.deepEquals(before, inputs), "it changed an array that it was given");
    }

    /** The candidates that a stage does not refuse with an {@link InputException}; there must be one. */
    static <T> List<T> accepted(List<T> candidates, Consumer<T> trial) {
        List<T> accepted = new ArrayList<>();
        String refusal = "";
        for (T candidate : candidates) {
            try {
                trial.accept(candidate);
                accepted.add(candidate);
            } catch (InputException e) {
                refusal = refusal.isEmpty() ? String.valueOf(e.getMessage()) : refusal;
            }
        }
        that(!accepted.isEmpty(), "it refuses every trial input: " + refusal);
        return accepted;
    }
}
