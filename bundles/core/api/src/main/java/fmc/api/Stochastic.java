package fmc.api;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The check for parameters that are matrices of probabilities. */
public final class Stochastic {
    private Stochastic() {}

    /**
     * Whichever of the parameters {@code rows} and {@code path} was given, with each row scaled to sum to exactly 1.
     *
     * @throws InputException unless one was given, with no negative value and with rows that sum to 1 within 0.001
     */
    public static Matrix either(@Nullable Matrix rows, @Nullable MatrixFile path) {
        if ((rows == null) == (path == null)) {
            throw new InputException("give the probabilities either as \"rows\" or as \"path\"");
        }
        Matrix matrix = (path == null ? Objects.requireNonNull(rows) : path.values()).copy();
        for (int r = 0; r < matrix.rows(); r++) {
            double[] row = matrix.row(r);
            double sum = Arrays.stream(row).sum();
            if (!(Math.abs(sum - 1) <= 1e-3 + 1e-12) || Arrays.stream(row).anyMatch(p -> p < 0)) {
                throw new InputException(
                        path == null ? "rows" : "path",
                        "row " + r + " sums to " + (float) sum
                                + "; give probabilities, none negative, that sum to 1 in each row");
            }
            matrix.setRow(r, Arrays.stream(row).map(p -> p / sum).toArray());
        }
        return matrix;
    }
}
