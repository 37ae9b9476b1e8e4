package fmc.optimiser.start;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.compute.Coverage;
import fmc.compute.Draws;
import fmc.compute.Summary;
import fmc.compute.Targets;
import fmc.optimiser.measure.Cells;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** Draws rows in proportion to weights that change, a block first and then a row of it. */
final class RowDraws {
    private final Dataset data;
    private final double[] mean;
    private final double[][] weights;
    private final double[] totals;

    /** Begins with the rows' own weights; a row with nothing in it has none. */
    RowDraws(Dataset data) {
        this.data = data;
        mean = Summary.of(data).mean();
        weights = new double[data.blocks().size()][];
        totals = new double[weights.length];
        reset();
    }

    void reset() {
        data.map(block -> {
            boolean gaps = Coverage.of(block).gaps();
            double[] own = new double[block.rows()];
            Arrays.setAll(own, r -> gaps && Targets.observed(block.row(r)) == 0 ? 0 : block.weight(r));
            return set(block, own);
        });
    }

    /** Replaces one block's weights, and returns their sum. Blocks may be set side by side. */
    double set(Block block, double[] own) {
        int index = (int) (block.first() / Block.ROWS);
        double total = 0;
        for (double weight : own) {
            total += weight;
        }
        weights[index] = own;
        totals[index] = total;
        return total;
    }

    boolean isSpent() {
        return Arrays.stream(totals).allMatch(total -> total == 0);
    }

    /** A row, with its gaps filled by the columns' means. */
    double[] next(RandomGenerator random, boolean replace) {
        int index = Draws.from(totals, random);
        int row = Draws.from(weights[index], random);
        Block block = data.blocks().get(index);
        if (!replace) {
            weights[index][row] = 0;
            set(block, weights[index]);
        }
        return Cells.filled(block.row(row), mean);
    }
}
