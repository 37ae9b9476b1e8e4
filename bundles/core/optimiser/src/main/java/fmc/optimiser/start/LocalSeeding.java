package fmc.optimiser.start;

import fmc.api.Cancellation;
import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.compute.search.WinnerSearch;
import fmc.compute.simd.Simd;
import fmc.compute.stats.BiasedCodebook;
import fmc.optimiser.costs.GapFilling;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Greedy k-means++ once there are many vectors, on a pool of rows in memory. A new vector then takes rows only from the cells
 * around it. So a draw is judged on the rows whose nearest or second-nearest vector is the drawn row's nearest, and the time for
 * each vector does not grow with their number. A row with four equally near vectors may be overlooked until the next pool.
 */
final class LocalSeeding {
    private final Matrix codebook;
    private final BiasedCodebook vectors;
    private final double[] mean;
    private final double[][] rows;
    private final double[] weights;

    /** Each row's nearest vector when the pool was drawn, its squared distance from that, and its least since. */
    private final int[] cells;

    private final double[] drawn;
    private final double[] distances;

    /** The running total of weight times drawn distance. */
    private final double[] totals;

    /** The rows in and beside each cell, one cell after another, and where each cell's start. */
    private final int[] neighbours;

    private final int[] starts;
    private double potential;

    /** Goes on from the first {@code known} rows of a codebook, which are at least two. Gaps in a chosen row take the mean. */
    LocalSeeding(Dataset pool, double[] mean, Matrix codebook, int known) {
        this.codebook = codebook;
        this.mean = mean;
        vectors = new BiasedCodebook(codebook);
        int count = (int) pool.rows();
        rows = new double[count][];
        weights = new double[count];
        cells = new int[count];
        drawn = new double[count];
        totals = new double[count];
        int[] seconds = new int[count];
        WinnerSearch search = new WinnerSearch(
                vectors.select(IntStream.range(0, known).toArray()),
                pool,
                Simd.forWork(Simd.searchWork(count, known, pool.width())));
        List<int[][]> found = pool.map(search::twoBest);
        starts = new int[known + 1];
        for (int i = 0; i < count; i++) {
            Block block = pool.blocks().get(i / Block.ROWS);
            rows[i] = block.row(i % Block.ROWS);
            weights[i] = block.weight(i % Block.ROWS);
            cells[i] = found.get(i / Block.ROWS)[0][i % Block.ROWS];
            seconds[i] = found.get(i / Block.ROWS)[1][i % Block.ROWS];
            drawn[i] = vectors.cost(rows[i], cells[i]);
            potential += weights[i] * drawn[i];
            totals[i] = potential;
            starts[cells[i]]++;
            starts[seconds[i]]++;
        }
        distances = drawn.clone();
        for (int k = 0; k < known; k++) {
            starts[k + 1] += starts[k];
        }
        neighbours = new int[2 * count];
        for (int i = 0; i < count; i++) {
            neighbours[--starts[cells[i]]] = i;
            neighbours[--starts[seconds[i]]] = i;
        }
    }

    /** The weighted sum of the squared distances. */
    double potential() {
        return potential;
    }

    /** Makes the best of a few draws the vector of a code. The potential must not have fallen far. */
    void add(int code, int trials, RandomGenerator random) {
        Cancellation.check();
        int best = draw(random);
        double most = gain(best, code, false);
        for (int t = 1; t < trials; t++) {
            int other = draw(random);
            double gain = gain(other, code, false);
            if (gain > most) {
                most = gain;
                best = other;
            }
        }
        potential -= gain(best, code, true);
    }

    /** Draws by the first distances, and keeps the row with the chance that is left of its distance. */
    private int draw(RandomGenerator random) {
        while (true) {
            int found = Arrays.binarySearch(totals, random.nextDouble() * totals[totals.length - 1]);
            int row = Math.min(found < 0 ? -found - 1 : found + 1, totals.length - 1);
            if (random.nextDouble() * drawn[row] <= distances[row]) {
                return row;
            }
        }
    }

    /** What the potential loses if a row is a code's vector. */
    private double gain(int row, int code, boolean adopt) {
        codebook.setRow(code, GapFilling.filled(rows[row], mean));
        double gain = 0;
        for (int n = starts[cells[row]]; n < starts[cells[row] + 1]; n++) {
            int i = neighbours[n];
            double distance = Math.min(distances[i], vectors.cost(rows[i], code));
            gain += weights[i] * (distances[i] - distance);
            distances[i] = adopt ? distance : distances[i];
        }
        return gain;
    }
}
