package fmc.optimiser;

import fmc.api.Seeds;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.MemoKey;
import fmc.compute.stats.WeightsAndGaps;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * About so many rows, which stand for them all. A row's chance follows its weight, and a drawn row weighs its weight over
 * that chance. The sample is drawn once, and does not depend on the run's seed.
 */
record EpochSample(int size) implements MemoKey<Dataset> {
    Dataset of(Dataset data) {
        if (data.rows() <= size) {
            return data;
        }
        double each = WeightsAndGaps.of(data).weight() / size;
        return data.memo(this, () -> data.derived(data.columns(), block -> drawn(block, each)));
    }

    /** A row that weighs {@code each} or more is always drawn. */
    private static Block drawn(Block block, double each) {
        SplittableRandom random = Seeds.stream(0, "sample", block.index());
        int[] rows = IntStream.range(0, block.rows())
                .filter(r -> random.nextDouble() * each < block.weight(r))
                .toArray();
        return block.pick(rows)
                .withWeights(Arrays.stream(rows)
                        .mapToDouble(r -> Math.max(each, block.weight(r)))
                        .toArray());
    }
}
