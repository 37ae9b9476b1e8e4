package fmc.optimiser.costs;

import fmc.api.Matrix;
import fmc.api.Seeds;
import fmc.api.StageException;
import fmc.api.chain.AbsoluteError;
import fmc.api.chain.CentroidError;
import fmc.api.chain.ErrorFunction;
import fmc.api.chain.WinnerTakeAll;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.MemoKey;
import fmc.compute.channel.TransitionOperator;
import fmc.compute.stats.BiasedCodebook;
import fmc.compute.stats.WeightsAndGaps;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Costs under any error function. Its centroids need not follow from sums, so an epoch lists each code's rows. */
public final class GeneralCosts extends CodeCosts {
    /** The folded distortion is exact up to this many rows and reference vectors, and sampled past either. */
    public static final int MOST_EXACT = 2048;

    private static final int ROUND_TRIPS = 1_000_000;

    /** A row this much lighter than a centroid's heaviest cannot move it in float64. */
    private static final double NEGLIGIBLE = 1e-18;

    private static final int LANES = 32;
    private static final int MOST_REMEMBERED = 1 << 24;

    private final Map<Integer, double[]> neighbourhoods = new ConcurrentHashMap<>();
    private final double[] byColumn;
    private final ErrorFunction error;
    private final double[][] vectors;
    private final Supplier<TransitionOperator> stored;

    GeneralCosts(ErrorFunction error, TransitionOperator kernels, Matrix codebook, Dataset data) {
        super(kernels, codebook, data);
        this.error = error;
        vectors = codebook.toRows();
        byColumn = codebook.transpose().values();
        stored = new Lazy<>(kernels::store);
    }

    /**
     * The least that it keeps for each row: an entry in an {@link AssignmentList}, and the row itself by column or as
     * an array.
     */
    public static double bytesPerRow(ErrorFunction error, TransitionOperator kernels, int width) {
        return 40 + (takesMedians(error, kernels) ? 12.0 : 8.0) * width;
    }

    private static boolean takesMedians(ErrorFunction error, TransitionOperator kernels) {
        return error instanceof AbsoluteError && !kernels.isIdentity();
    }

    /** Puts a centroid in a codebook, but for the columns that it leaves open. */
    static void place(double[] centroid, Matrix codebook, int code, Object stage) {
        if (centroid.length != codebook.columns()
                || BiasedCodebook.observed(centroid) == 0
                || Arrays.stream(centroid).anyMatch(Double::isInfinite)) {
            throw new StageException(stage, "gave a centroid that is not " + codebook.columns() + " finite numbers");
        }
        for (int c = 0; c < centroid.length; c++) {
            if (!Double.isNaN(centroid[c])) {
                codebook.set(code, c, centroid[c]);
            }
        }
    }

    /** A row's error from each reference vector, d(x, w_j). */
    private double[] errors(double[] row) {
        double[] errors = new double[vectors.length];
        if (error instanceof AbsoluteError) {
            arithmetic.absoluteDistances(row, byColumn, errors);
            return errors;
        }
        for (int j = 0; j < errors.length; j++) {
            errors[j] = finite(error.between(row, vectors[j]), error);
        }
        return errors;
    }

    @Override
    public double[] costs(double[] row, boolean throughKernels) {
        return throughKernels ? stored.get().expect(errors(row)) : errors(row);
    }

    /** Several rows go through the kernels at once, one in each lane. */
    @Override
    public int[] winners(Block block, boolean throughKernels) {
        if (!throughKernels || kernels.isIdentity()) {
            return super.winners(block, false);
        }
        int[] winners = new int[block.rows()];
        for (int from = 0; from < winners.length; from += LANES) {
            double[][] rows = IntStream.range(from, Math.min(winners.length, from + LANES))
                    .mapToObj(block::row)
                    .toArray(double[][]::new);
            Matrix costs = stored.get()
                    .expect(Matrix.of(Arrays.stream(rows).map(this::errors).toArray(double[][]::new))
                            .transpose())
                    .transpose();
            for (int i = 0; i < rows.length; i++) {
                winners[from + i] = BiasedCodebook.observed(rows[i]) == 0 ? -1 : WinnerTakeAll.winner(costs.row(i));
            }
        }
        return winners;
    }

    /** What one code costs a row, e_k(x). */
    private double cost(double[] row, int code) {
        if (kernels.isIdentity()) {
            return finite(error.between(row, vectors[code]), error);
        }
        boolean few = (long) kernels.inputs() * kernels.outputs() <= MOST_REMEMBERED;
        return dot(
                errors(row),
                few
                        ? neighbourhoods.computeIfAbsent(code, kernels::row)
                        : stored.get().row(code));
    }

    private static double dot(double[] values, double[] shares) {
        double sum = 0;
        for (int i = 0; i < values.length; i++) {
            sum += shares[i] * values[i];
        }
        return sum;
    }

    @Override
    public EpochSums emptySums() {
        return new ListedSums();
    }

    private record RowArrays() implements MemoKey<double[][]> {}

    /** Behind a kernel a row is in every cell, so all cells share one copy of it. */
    private double[] row(long index) {
        Block block = data.store().get((int) (index / Block.ROWS));
        return block.memo(
                        new RowArrays(),
                        () -> IntStream.range(0, block.rows())
                                .mapToObj(block::row)
                                .toArray(double[][]::new))[(int) (index % Block.ROWS)];
    }

    /** The rows that one reference vector receives. */
    record Cell(double[][] rows, double[] weights) {
        double error(ErrorFunction function, double[] vector) {
            double sum = 0;
            for (int i = 0; i < rows.length; i++) {
                sum += weights[i] * function.between(rows[i], vector);
            }
            return sum;
        }
    }

    private final class ListedSums extends EpochSums {
        private final AssignmentList members = new AssignmentList(kernels.inputs());

        private double total;

        @Override
        public void add(double[] row, long index, int code, double weight) {
            members.add(index, code, weight);
            total += weight * cost(row, code);
        }

        @Override
        public void add(double[] row, long index, double[] shares, double weight) {
            for (int k = 0; k < shares.length; k++) {
                members.add(index, k, weight * shares[k]);
            }
            total += weight * dot(costs(row, true), shares);
        }

        @Override
        public Object numbers() {
            return this;
        }

        @Override
        public void merge(Object later) {
            members.addAll(((ListedSums) later).members);
            total += ((ListedSums) later).total;
        }

        @Override
        public double[] masses() {
            return members.masses();
        }

        private Cell cell(int received) {
            AssignmentList.Weighted found = members.weighted(stored.get().column(received));
            double least = Math.max(
                    LEAST_WEIGHT,
                    NEGLIGIBLE * Arrays.stream(found.weights()).max().orElse(0));
            int[] kept = IntStream.range(0, found.rows().length)
                    .filter(i -> found.weights()[i] > least)
                    .toArray();
            return new Cell(
                    Arrays.stream(kept).mapToObj(i -> row(found.rows()[i])).toArray(double[][]::new),
                    Arrays.stream(kept).mapToDouble(i -> found.weights()[i]).toArray());
        }

        @Override
        public double distortion() {
            return 2 * total / weight();
        }

        @Override
        public Matrix centroids() {
            Matrix centroids = codebook.copy();
            if (takesMedians(error, kernels)) {
                double[] medians = new KernelMedians((AbsoluteError) error, stored.get(), members, data)
                        .all()
                        .values();
                Arrays.setAll(centroids.values(), i -> Double.isNaN(medians[i]) ? codebook.values()[i] : medians[i]);
                return centroids;
            }
            List<double[]> found = data.runner().map(vectors.length, this::centroid);
            for (int j = 0; j < vectors.length; j++) {
                place(found.get(j), centroids, j, error);
            }
            return centroids;
        }

        private double[] centroid(int received) {
            Cell cell = cell(received);
            if (cell.rows().length == 0) {
                return vectors[received];
            }
            return error instanceof CentroidError known
                    ? known.centroid(cell.rows(), cell.weights())
                    : NumericCentroid.of(error, cell, vectors[received]);
        }

        @Override
        public Optional<Estimate> folded(Function<OtherSums, EpochSums> again, long seed) {
            if (WeightsAndGaps.of(data).gaps()) {
                return Optional.empty();
            }
            if (data.rows() <= MOST_EXACT && Math.max(kernels.inputs(), kernels.outputs()) <= MOST_EXACT) {
                return Optional.of(new Estimate(
                        new FoldedDistortion(error, data, kernels, members.joint((int) data.rows())).distortion(), 0));
            }
            BayesDecoder decoder = new BayesDecoder(members, kernels);
            SplittableRandom random = Seeds.stream(seed, "folded", 0);
            double mean = 0;
            double scatter = 0;
            for (int n = 1; n <= ROUND_TRIPS; n++) {
                long from = decoder.drawRow(random);
                long back = decoder.decode(decoder.transmit(decoder.encode(from, random), random), random);
                double offset = finite(error.between(data.row(from), data.row(back)), error) - mean;
                mean += offset / n;
                scatter += offset * offset * (n - 1) / n;
            }
            return Optional.of(new Estimate(mean, Math.sqrt(scatter / (ROUND_TRIPS - 1) / ROUND_TRIPS)));
        }
    }
}
