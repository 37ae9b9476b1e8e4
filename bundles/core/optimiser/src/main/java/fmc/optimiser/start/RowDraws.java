package fmc.optimiser.start;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.compute.stats.WeightedSampler;
import fmc.optimiser.costs.GapFilling;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** Draws rows in proportion to weights that change, a block first and then a row of it. */
final class RowDraws {
    private final Dataset data;
    private final double[] mean;
    private final double[][] weights;
    private final double[] totals;

    /** Begins with the rows' own weights. */
    RowDraws(Dataset data, double[] mean) {
        this.data = data;
        this.mean = mean;
        weights = new double[data.blocks().size()][];
        totals = new double[weights.length];
        reset();
    }

    void reset() {
        data.map(block -> set(block, WeightedReservoir.weights(block)));
    }

    /** Replaces one block's weights, and returns their sum. Blocks may be set side by side. */
    double set(Block block, double[] own) {
        int index = block.index();
        double total = 0;
        for (double weight : own) {
            total += weight;
        }
        weights[index] = own;
        totals[index] = total;
        return total;
    }

    double total() {
        return Arrays.stream(totals).sum();
    }

    /** A row, with its gaps filled by the columns' means. */
    double[] next(RandomGenerator random) {
        return GapFilling.filled(data.row(nextIndex(random)), mean);
    }

    /** A row's index in the data. */
    int nextIndex(RandomGenerator random) {
        int block = WeightedSampler.from(totals, random);
        return block * Block.ROWS + WeightedSampler.from(weights[block], random);
    }
}
