package fmc.optimiser.measure;

import fmc.api.Matrix;
import fmc.api.Seeds;
import fmc.api.StageException;
import fmc.api.chain.CentroidError;
import fmc.api.chain.ErrorFunction;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.compute.Chain;
import fmc.compute.Coverage;
import fmc.compute.Targets;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Any error at all. Its centroids do not add, so a tally lists each code's rows. */
public final class PlainMeasure extends Measure {
    /** The folded distortion is exact up to this many rows and reference vectors, and sampled past either. */
    public static final int MOST_EXACT = 2048;

    private static final int ROUND_TRIPS = 1_000_000;

    /** A row this much lighter than a centroid's heaviest cannot move it in float64. */
    private static final double NEGLIGIBLE = 1e-18;

    private final ErrorFunction error;
    private final double[][] vectors;
    private final Supplier<Chain> stored;

    PlainMeasure(ErrorFunction error, Chain chain, Matrix codebook, Dataset data) {
        super(chain, codebook, data);
        this.error = error;
        vectors = codebook.toRows();
        stored = new Once<>(chain::store);
    }

    /** Puts a centroid in a codebook, but for the columns that it leaves open. */
    static void place(double[] centroid, Matrix codebook, int code, Object stage) {
        if (centroid.length != codebook.columns()
                || Targets.observed(centroid) == 0
                || Arrays.stream(centroid).anyMatch(Double::isInfinite)) {
            throw new StageException(stage, "gave a centroid that is not " + codebook.columns() + " finite numbers");
        }
        for (int c = 0; c < centroid.length; c++) {
            if (!Double.isNaN(centroid[c])) {
                codebook.set(code, c, centroid[c]);
            }
        }
    }

    @Override
    public double[] costs(double[] row, boolean throughKernels) {
        double[] errors = new double[vectors.length];
        for (int j = 0; j < errors.length; j++) {
            errors[j] = finite(error.between(row, vectors[j]), error);
        }
        return throughKernels ? stored.get().expect(errors) : errors;
    }

    @Override
    public Tally tally() {
        return new Lists();
    }

    private double[] row(long index) {
        Block block = data.blocks().get((int) (index / Block.ROWS));
        return block.cached(
                        double[][].class,
                        double[][].class,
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

    private final class Lists extends Tally {
        private final Members members = new Members(chain.inputs());

        @Override
        public void add(double[] row, long index, int code, double weight) {
            members.add(index, code, weight);
        }

        @Override
        public void merge(Tally later) {
            members.addAll(((Lists) later).members);
        }

        @Override
        public double[] masses() {
            return members.masses();
        }

        private Cell cell(int received, double share) {
            double[] unit = new double[vectors.length];
            unit[received] = 1;
            Members.Weighted found = members.weighted(stored.get().expect(unit));
            double least = Math.max(
                    LEAST_WEIGHT, share * Arrays.stream(found.weights()).max().orElse(0));
            int[] kept = IntStream.range(0, found.rows().length)
                    .filter(i -> found.weights()[i] > least)
                    .toArray();
            return new Cell(
                    Arrays.stream(kept).mapToObj(i -> row(found.rows()[i])).toArray(double[][]::new),
                    Arrays.stream(kept).mapToDouble(i -> found.weights()[i]).toArray());
        }

        @Override
        public double distortion() {
            double sum = 0;
            for (double part : data.runner().map(vectors.length, j -> cell(j, 0).error(error, vectors[j]))) {
                sum += finite(part, error);
            }
            return 2 * sum / weight();
        }

        @Override
        public Matrix centroids() {
            Matrix centroids = codebook.copy();
            List<double[]> found = data.runner().map(vectors.length, j -> {
                Cell cell = cell(j, NEGLIGIBLE);
                if (cell.rows().length == 0) {
                    return vectors[j];
                }
                return error instanceof CentroidError known
                        ? known.centroid(cell.rows(), cell.weights())
                        : NumericCentroid.of(error, cell, vectors[j]);
            });
            for (int j = 0; j < vectors.length; j++) {
                place(found.get(j), centroids, j, error);
            }
            return centroids;
        }

        @Override
        public Optional<Estimate> folded(Function<Supplier<Tally>, Tally> again, long seed) {
            if (Coverage.of(data).gaps()) {
                return Optional.empty();
            }
            if (data.rows() <= MOST_EXACT && Math.max(chain.inputs(), chain.outputs()) <= MOST_EXACT) {
                return Optional.of(new Estimate(
                        new Folding(error, data, chain, members.joint((int) data.rows())).distortion(), 0));
            }
            BayesDecoder decoder = new BayesDecoder(members, chain);
            SplittableRandom random = Seeds.stream(seed, "folded", 0);
            double mean = 0;
            double scatter = 0;
            for (int n = 1; n <= ROUND_TRIPS; n++) {
                long from = decoder.drawRow(random);
                long back = decoder.decode(decoder.transmit(decoder.encode(from, random), random), random);
                double offset = finite(error.between(row(from), row(back)), error) - mean;
                mean += offset / n;
                scatter += offset * offset * (n - 1) / n;
            }
            return Optional.of(new Estimate(mean, Math.sqrt(scatter / (ROUND_TRIPS - 1) / ROUND_TRIPS)));
        }
    }
}
