package fmc.ingest.transforms;

import fmc.api.Matrix;
import fmc.api.chain.ErrorFunction;
import fmc.api.data.Block;
import fmc.compute.stats.BiasedCodebook;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Columns with no value in any training row, such as the land in a field of sea temperatures. They keep their
 * positions. Training sees a constant placeholder there, which adds nothing to an error and suits stages that cannot
 * take missing values. Outputs show them as missing.
 *
 * @param indices their positions among the columns of one space
 */
record EmptyColumns(int[] indices) implements Serializable {
    static EmptyColumns among(List<String> columns, List<String> empty) {
        Set<String> names = new HashSet<>(empty);
        return new EmptyColumns(IntStream.range(0, names.isEmpty() ? 0 : columns.size())
                .filter(c -> names.contains(columns.get(c)))
                .toArray());
    }

    /** The placeholder: 0, which also leaves angles as they are, or 1 if the error function cannot take 0. */
    static double placeholder(ErrorFunction error, int width) {
        double[] probe = new double[width];
        Arrays.setAll(probe, c -> c == 0 ? 0 : 1);
        return error.objection(probe).isPresent() ? 1 : 0;
    }

    boolean isNone() {
        return indices.length == 0;
    }

    /** The vectors with a value in these columns. */
    Matrix set(Matrix vectors, double value) {
        Matrix changed = isNone() ? vectors : vectors.copy();
        for (int r = 0; r < changed.rows(); r++) {
            for (int c : indices) {
                changed.set(r, c, value);
            }
        }
        return changed;
    }

    /** The rows with a value in these columns. A row that has no other value stays empty. */
    Block set(Block block, double value) {
        if (isNone()) {
            return block;
        }
        block.checkDense();
        Matrix values = new Matrix(block.rows(), block.width());
        double[] row = new double[block.width()];
        for (int r = 0; r < block.rows(); r++) {
            fill(block.row(r, row), Double.NaN);
            if (BiasedCodebook.observed(row) > 0) {
                fill(row, value);
            }
            values.setRow(r, row);
        }
        return block.withValues(block.width(), values.values());
    }

    private void fill(double[] row, double value) {
        for (int c : indices) {
            row[c] = value;
        }
    }
}
