package fmc.optimiser.pipeline;

import fmc.api.Matrix;
import fmc.api.StageException;
import fmc.api.chain.Encoder;

/** Checks on what a stage gives back, so that a faulty plug-in is named before its numbers spread. */
public final class StageResultChecks {
    private StageResultChecks() {}

    /** Refuses a matrix that has another shape, or is not finite. */
    public static void checkMatrix(Object stage, Matrix matrix, int rows, int columns) {
        if (matrix.rows() != rows || matrix.columns() != columns) {
            throw new StageException(stage, "gave a " + matrix + " instead of " + rows + " x " + columns);
        }
        for (double value : matrix.values()) {
            if (!Double.isFinite(value)) {
                throw new StageException(stage, "gave the value " + value + "; it must be finite");
            }
        }
    }

    /** Refuses probabilities that are negative, or do not sum to 1. */
    public static void checkProbabilities(Encoder encoder, double[] probabilities) {
        double sum = 0;
        for (double probability : probabilities) {
            sum += probability >= 0 ? probability : Double.NaN;
        }
        if (!(Math.abs(sum - 1) <= 1e-6)) {
            throw new StageException(
                    encoder,
                    "gave probabilities that sum to " + sum + "; none may be negative, and they must sum to 1");
        }
    }
}
