package fmc.ingest.table;

import fmc.api.InputException;
import fmc.api.Seeds;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A random split of the rows into those to train on and those held out for testing. */
public record Holdout(Dataset kept, @Nullable Dataset heldOut) {
    /** Holds out a share of the rows, rounded to the nearest whole number. */
    public static Holdout of(Dataset rows, double share, long seed) {
        if (share == 0) {
            return new Holdout(rows, null);
        }
        long wanted = Math.round(share * (double) rows.rows());
        if (wanted < 1 || wanted >= rows.rows()) {
            throw new InputException(
                    "holdout", "leaves no rows on one side, out of " + rows.rows() + "; choose a share nearer to 0.5");
        }
        RandomSplit split = new RandomSplit(wanted, rows.rows(), seed);
        return new Holdout(
                rows.derived(rows.columns(), block -> split.side(block, false)),
                rows.derived(rows.columns(), block -> split.side(block, true)));
    }

    /** Takes the same share from every block, so that blocks can be split in parallel. */
    private record RandomSplit(long wanted, long rows, long seed) {
        Block side(Block block, boolean heldOut) {
            SplittableRandom random = Seeds.stream(seed, "holdout", block.index());
            long left = wanted * (block.first() + block.rows()) / rows - wanted * block.first() / rows;
            IntStream.Builder chosen = IntStream.builder();
            for (int r = 0; r < block.rows(); r++) {
                boolean out = random.nextLong(block.rows() - r) < left;
                left -= out ? 1 : 0;
                if (out == heldOut) {
                    chosen.add(r);
                }
            }
            return block.pick(chosen.build().toArray());
        }
    }
}
