package fmc.api.chain;

import fmc.api.Matrix;
import org.osgi.annotation.versioning.ConsumerType;

/** A stochastic matrix, given a row at a time so that it need never be stored. */
public record Channel(int inputs, int outputs, Rows rows) {
    /** A dense one, with a row per input. */
    public static Channel of(Matrix probabilities) {
        return new Channel(probabilities.rows(), probabilities.columns(), (input, entries) -> {
            for (int output = 0; output < probabilities.columns(); output++) {
                entries.add(output, probabilities.get(input, output));
            }
        });
    }

    /** Lists one input's outputs, whose probabilities sum to 1. Zeros may be left out, and repeats add. */
    @ConsumerType
    @FunctionalInterface
    public interface Rows {
        void list(int input, Entries entries);
    }

    /** Takes a row's entries. */
    @ConsumerType
    @FunctionalInterface
    public interface Entries {
        void add(int output, double probability);
    }
}
