package fmc.compute.linalg;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Pass;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.Simd;
import fmc.compute.stats.ColumnStatistics;
import fmc.compute.stats.WeightsAndGaps;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;
import org.ejml.interfaces.decomposition.QRDecomposition;

/**
 * The directions of greatest weighted variance, by subspace iteration, so wide data needs no columns × columns matrix.
 * A missing value counts as its column's mean.
 *
 * @param axes one unit vector per row, greatest variance first; each has its largest entry positive. There are no more
 *     of them than the data has rows or columns
 */
public record PrincipalAxes(double[] mean, Matrix axes, double[] variances) {
    /** On so many values, in rows so wide, a pass takes as long as many epochs. */
    private static final double COSTLY_VALUES = 1 << 26;

    private static final int COSTLY_WIDTH = 1024;

    /** The passes that then come first each read one row in so many. */
    private static final int THINNING = 16;

    /** The leading axes, to about nine digits. */
    public static PrincipalAxes of(Dataset data, int count) {
        return iterate(data, count, Math.max(256, 4 * count), 2 * count + 16, 1e-9, 0, 200);
    }

    /** The leading axes, well enough to start from, in a few passes. Where those are costly, some of the rows give the first guess. */
    public static PrincipalAxes roughly(Dataset data, int count) {
        boolean costly = data.width() >= COSTLY_WIDTH
                && data.rows() >= Block.ROWS
                && (double) data.rows() * data.width() >= COSTLY_VALUES;
        return iterate(data, count, 32, count + 6, costly ? 0.2 : 1e-2, costly ? 3 : 0, 6);
    }

    private static PrincipalAxes iterate(
            Dataset data, int wanted, int whole, int part, double tolerance, int thinPasses, int passes) {
        double[] mean = ColumnStatistics.of(data).mean();
        double weight = WeightsAndGaps.of(data).weight();
        int rank = (int) Math.min(data.width(), data.rows());
        int size = rank <= whole ? rank : Math.min(rank, (part + 7) / 8 * 8);
        int count = Math.min(wanted, size);
        SplittableRandom random = new SplittableRandom(size);
        Matrix image = new Matrix(data.width(), size);
        Arrays.setAll(
                image.values(), i -> size == data.width() ? (i % (size + 1) == 0 ? 1 : 0) : random.nextDouble(-1, 1));
        for (int pass = 1 - thinPasses; ; pass++) {
            Matrix basis = orthonormal(image);
            double work = 2.0 * data.rows() * basis.values().length;
            int thinning = pass < 1 ? THINNING : 1;
            image = data.isSparse()
                    ? SparseCovariance.times(data, basis, thinning)
                    : data.reduce(() -> new Covariance(mean, basis, weight, thinning, Simd.forWork(work)));
            if (pass < 1) {
                continue;
            }
            EigenDecomposition_F64<DMatrixRMaj> eigen = DecompositionFactory_DDRM.eig(size, true, true);
            if (!eigen.decompose(wrap(MatrixProducts.of(basis.transpose(), image)))) {
                throw new InputException(
                        "the principal axes cannot be found; scale the data, or use \"init\": \"sample\"");
            }
            List<Integer> order = IntStream.range(0, size)
                    .boxed()
                    .sorted(Comparator.comparingDouble(i -> -eigen.getEigenvalue(i).real))
                    .toList();
            Matrix turn = new Matrix(count, size);
            double[] variances = new double[count];
            for (int i = 0; i < count; i++) {
                turn.setRow(i, Objects.requireNonNull(eigen.getEigenVector(order.get(i))).data);
                variances[i] = Math.max(0, eigen.getEigenvalue(order.get(i)).real);
            }
            Matrix axes = MatrixProducts.of(turn, basis.transpose());
            if (pass == passes
                    || residual(MatrixProducts.of(turn, image.transpose()), axes, variances)
                            <= tolerance * variances[0]) {
                return new PrincipalAxes(mean, withSigns(axes), variances);
            }
        }
    }

    /** Whether a pass that reads one row in so many reads this one. Steps of the golden ratio fall in with no period in the rows. */
    static boolean isRead(long row, int thinning) {
        return thinning == 1 || (double) row * 0.6180339887498949 % 1 * thinning < 1;
    }

    /** The largest ‖C u − λ u‖. */
    private static double residual(Matrix images, Matrix axes, double[] variances) {
        double worst = 0;
        for (int i = 0; i < variances.length; i++) {
            double length = 0;
            for (int c = 0; c < axes.columns(); c++) {
                length = Math.hypot(length, images.get(i, c) - variances[i] * axes.get(i, c));
            }
            worst = Math.max(worst, length);
        }
        return worst;
    }

    private static Matrix withSigns(Matrix axes) {
        for (int i = 0; i < axes.rows(); i++) {
            double[] axis = axes.row(i);
            double largest = Arrays.stream(axis).reduce(0, (a, b) -> Math.abs(b) > Math.abs(a) * (1 + 1e-9) ? b : a);
            axes.setRow(
                    i,
                    Arrays.stream(axis)
                            .map(value -> largest < 0 ? -value : value)
                            .toArray());
        }
        return axes;
    }

    /** An orthonormal basis that holds the columns. Householder's method gives one even if they are dependent. */
    private static Matrix orthonormal(Matrix columns) {
        QRDecomposition<DMatrixRMaj> qr = DecompositionFactory_DDRM.qr(columns.rows(), columns.columns());
        qr.decompose(wrap(columns.copy()));
        return new Matrix(columns.rows(), columns.columns(), qr.getQ(null, true).data);
    }

    private static DMatrixRMaj wrap(Matrix matrix) {
        return DMatrixRMaj.wrap(matrix.rows(), matrix.columns(), matrix.values());
    }

    /** The covariance matrix times a basis, as Xᵀ (W X basis), over about one row in so many. */
    private record Covariance(double[] mean, Matrix basis, double weight, int thinning, Arithmetic arithmetic)
            implements Pass<Matrix> {
        private static final int ROWS = 32;

        @Override
        public Matrix empty() {
            return new Matrix(basis.rows(), basis.columns());
        }

        @Override
        public void add(Matrix image, Block block) {
            int width = block.width();
            boolean gaps = WeightsAndGaps.of(block).gaps();
            double[] centred = new double[ROWS * width];
            int[] rows = IntStream.range(0, block.rows())
                    .filter(r -> isRead(block.first() + r, thinning))
                    .toArray();
            for (int from = 0; from < rows.length; from += ROWS) {
                Matrix scores = new Matrix(Math.min(ROWS, rows.length - from), basis.columns());
                for (int r = 0; r < scores.rows(); r++) {
                    int at = rows[from + r];
                    arithmetic.centre(block, at, mean, Math.sqrt(block.weight(at) / weight), centred, r * width);
                }
                if (gaps) {
                    zeroGaps(centred);
                }
                arithmetic.multiplyAdd(centred, width, 1, basis, scores);
                arithmetic.multiplyAdd(centred, 1, width, scores, image);
            }
        }

        private static void zeroGaps(double[] values) {
            for (int i = 0; i < values.length; i++) {
                values[i] = Double.isNaN(values[i]) ? 0 : values[i];
            }
        }

        @Override
        public void merge(Matrix earlier, Matrix later) {
            arithmetic.addScaled(1, later.values(), 0, earlier.values(), 0, later.values().length);
        }
    }
}
