package fmc.compute.linalg;

import fmc.api.Matrix;
import fmc.api.data.Dataset;
import fmc.api.data.SparseMatrix;
import fmc.compute.stats.ColumnStatistics;
import fmc.compute.stats.WeightsAndGaps;
import java.util.Arrays;
import java.util.Objects;

/** The covariance matrix of sparse rows times a basis B, with no row centred: Σ w x s − μ Σ w s, where s = x B − μ B. */
final class SparseCovariance {
    private SparseCovariance() {}

    /** It reads one row in so many. */
    static Matrix times(Dataset data, Matrix basis, int thinning) {
        double[] mean = ColumnStatistics.of(data).mean();
        double weight = WeightsAndGaps.of(data).weight();
        double[] centre = MatrixProducts.of(Matrix.of(mean), basis).values();
        int size = basis.columns();
        int last = basis.values().length;
        // Σ w s comes after the sums of the columns.
        double[] sums = data.sum(last + size, (into, block) -> {
            SparseMatrix rows = Objects.requireNonNull(block.sparse());
            for (int r = 0; r < rows.rows(); r++) {
                if (!PrincipalAxes.isRead(block.first() + r, thinning)) {
                    continue;
                }
                double[] scores = MatrixProducts.of(rows, r, basis);
                for (int a = 0; a < size; a++) {
                    scores[a] = (scores[a] - centre[a]) * block.weight(r) / weight;
                    into[last + a] += scores[a];
                }
                addOuterProduct(rows, r, scores, into);
            }
        });
        Matrix image = new Matrix(basis.rows(), size);
        Arrays.setAll(image.values(), i -> sums[i] - mean[i / size] * sums[last + i % size]);
        return image;
    }

    private static void addOuterProduct(SparseMatrix rows, int row, double[] scores, double[] sums) {
        for (int i = rows.start(row); i < rows.end(row); i++) {
            double value = rows.value(i);
            for (int a = 0, at = rows.column(i) * scores.length; a < scores.length; a++) {
                sums[at + a] += value * scores[a];
            }
        }
    }
}
