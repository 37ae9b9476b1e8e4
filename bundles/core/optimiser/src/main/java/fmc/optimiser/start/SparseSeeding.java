package fmc.optimiser.start;

import fmc.api.Matrix;
import fmc.api.chain.WinnerTakeAll;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.SparseMatrix;
import fmc.compute.stats.SparseDistances;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Greedy k-means++ on a pool of sparse rows, with the draws that their dense twins would get. The pool is also held column by
 * column, so that a candidate meets only the entries in its own columns: ‖x − c‖² = ‖x‖² + ‖c‖² − 2 x·c.
 */
final class SparseSeeding implements GreedySeeding {
    private final Dataset pool;
    private final Matrix chosen;
    private final RowDraws draws;
    private final SparseMatrix rows;
    private final SparseMatrix byColumn;
    private final double[] squaredLengths;

    /** Each row's weight, and its squared distance to the nearest vector. */
    private final double[] weights;

    private final double[] nearest;
    private int count;

    SparseSeeding(Dataset pool, double[] mean, Matrix chosen, int known) {
        this.pool = pool;
        this.chosen = chosen;
        draws = new RowDraws(pool, mean);
        rows = SparseMatrix.stacked(pool.map(block -> Objects.requireNonNull(block.sparse())));
        byColumn = rows.transpose();
        squaredLengths =
                IntStream.range(0, rows.rows()).mapToDouble(rows::squaredLength).toArray();
        weights = IntStream.range(0, rows.rows()).mapToDouble(pool::weight).toArray();
        nearest = new double[rows.rows()];
        Arrays.fill(nearest, Double.POSITIVE_INFINITY);
        SparseMatrix.Builder vector = new SparseMatrix.Builder(rows.width());
        while (count < known) {
            vector.addRow(chosen.row(count));
            adopt(distances(vector.build(false), 0));
        }
    }

    @Override
    public double potential() {
        return draws.total();
    }

    @Override
    public void add(int trials, RandomGenerator random) {
        if (draws.total() == 0) {
            draws.reset();
        }
        int[] drawn = new int[trials];
        Arrays.setAll(drawn, t -> draws.nextIndex(random));
        List<double[]> distances = pool.runner().map(trials, t -> distances(rows, drawn[t]));
        int best = trials == 1
                ? 0
                : WinnerTakeAll.winner(
                        distances.stream().mapToDouble(this::change).toArray());
        for (int i = rows.start(drawn[best]); i < rows.end(drawn[best]); i++) {
            chosen.set(count, rows.column(i), rows.value(i));
        }
        adopt(distances.get(best));
    }

    /** What a candidate at these distances from the rows would add to the potential. */
    private double change(double[] distances) {
        double change = 0;
        for (int r = 0; r < distances.length; r++) {
            change += distances[r] < nearest[r] ? weights[r] * (distances[r] - nearest[r]) : 0;
        }
        return change;
    }

    private void adopt(double[] distances) {
        Arrays.setAll(nearest, r -> Math.min(nearest[r], distances[r]));
        for (Block block : pool.blocks()) {
            double[] rates = new double[block.rows()];
            Arrays.setAll(rates, r -> block.weight(r) * nearest[(int) block.first() + r]);
            draws.set(block, rates);
        }
        count++;
    }

    /** The squared distance from one of some vectors to each row. */
    private double[] distances(SparseMatrix vectors, int vector) {
        double[] distances = new double[rows.rows()];
        for (int i = vectors.start(vector); i < vectors.end(vector); i++) {
            addProducts(vectors.column(i), vectors.value(i), distances);
        }
        double own = vectors.squaredLength(vector);
        for (int r = 0; r < distances.length; r++) {
            double distance = own + squaredLengths[r] - 2 * distances[r];
            distances[r] =
                    distance < SparseDistances.CANCELLED * own ? vectors.squaredDistance(vector, rows, r) : distance;
        }
        return distances;
    }

    private void addProducts(int column, double value, double[] products) {
        for (int i = byColumn.start(column), end = byColumn.end(column); i < end; i++) {
            products[byColumn.column(i)] += value * byColumn.value(i);
        }
    }
}
