package fmc.data.transform;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Matrix;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.SparseMatrix;
import fmc.api.source.Transform;
import fmc.compute.linalg.MatrixProducts;
import fmc.compute.linalg.PrincipalAxes;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

@Description(
        "Projects rows on their leading principal axes, as columns pc1, pc2 and so on. A missing value counts as its column's mean.")
public record Pca(
        @Param(
                value = "How many axes to keep; never more than the data has rows or columns",
                otherwise = "2",
                min = 1,
                max = 4096)
        int components,

        @Param(value = "Whether to give each component unit variance", otherwise = "false")
        boolean whiten)
        implements Transform {
    /** A variance this far below the first is rounding, which whitening would blow up. */
    private static final double NEGLIGIBLE = 1e-12;

    @Override
    public Learned fit(Dataset data) {
        PrincipalAxes principal = PrincipalAxes.of(data, components);
        double[] variances = principal.variances();
        double[] scale = Arrays.stream(variances)
                .map(variance -> whiten && variance > NEGLIGIBLE * variances[0] ? Math.sqrt(variance) : 1)
                .toArray();
        return new Learned(
                Map.of("mean", Matrix.of(principal.mean()), "axes", principal.axes(), "scale", Matrix.of(scale)),
                Map.of());
    }

    @Override
    public Mapping mapping(List<String> columns, Learned learned) {
        Matrix axes = FittedStateChecks.numbers(learned, "axes", columns.size());
        return new Projection(
                FittedStateChecks.numbers(learned, "mean", columns.size()).row(0),
                axes,
                FittedStateChecks.numbers(learned, "scale", axes.rows()).row(0));
    }

    private static final class Projection extends BlockMapping {
        private final double[] mean;
        private final Matrix axes;
        private final LinearCombinations sums;
        private final double[] scale;
        private final Matrix byColumn;
        private final double[] meanScores;

        Projection(double[] mean, Matrix axes, double[] scale) {
            super(IntStream.rangeClosed(1, axes.rows())
                    .mapToObj(number -> "pc" + number)
                    .toList());
            this.mean = mean;
            this.axes = axes;
            this.scale = scale;
            sums = new LinearCombinations(axes);
            byColumn = axes.transpose();
            meanScores = MatrixProducts.of(Matrix.of(mean), byColumn).values();
        }

        @Override
        public boolean takesSparseRows() {
            return true;
        }

        /** x·a − μ·a for each axis a, so that no row is centred. */
        private double[] values(SparseMatrix rows) {
            double[] values = new double[rows.rows() * scale.length];
            for (int r = 0; r < rows.rows(); r++) {
                double[] scores = MatrixProducts.of(rows, r, byColumn);
                for (int a = 0; a < scale.length; a++) {
                    values[r * scale.length + a] = (scores[a] - meanScores[a]) / scale[a];
                }
            }
            return values;
        }

        @Override
        double[] values(Block block) {
            SparseMatrix sparse = block.sparse();
            if (sparse != null) {
                return values(sparse);
            }
            double[] values = sums.of(block, this::centre);
            for (int r = 0; r < block.rows(); r++) {
                boolean any = false;
                for (int c = 0; c < mean.length && !any; c++) {
                    any = !Double.isNaN(block.get(r, c));
                }
                for (int a = 0, at = r * scale.length; a < scale.length; a++, at++) {
                    values[at] = any ? values[at] / scale[a] : Double.NaN;
                }
            }
            return values;
        }

        private void centre(double[] column, int index) {
            for (int r = 0; r < column.length; r++) {
                column[r] = Double.isNaN(column[r]) ? 0 : column[r] - mean[index];
            }
        }

        /** The point in the axes' span; what lay outside it is lost. */
        @Override
        public Optional<UnaryOperator<double[]>> inverse() {
            return Optional.of(scores -> {
                double[] vector = mean.clone();
                for (int a = 0; a < scores.length; a++) {
                    for (int c = 0; c < vector.length; c++) {
                        vector[c] += scores[a] * scale[a] * axes.get(a, c);
                    }
                }
                return vector;
            });
        }
    }

    @Component
    @Stage(kind = Kind.TRANSFORM, type = "pca")
    public static final class Provider implements StageProvider {}
}
