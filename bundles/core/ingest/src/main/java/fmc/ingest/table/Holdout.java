package fmc.ingest.table;

import fmc.api.InputException;
import fmc.api.Seeds;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows parted at random into those to train on and those to score apart. */
public record Holdout(Dataset kept, @Nullable Dataset heldOut) {
    /** Holds out exactly the nearest whole number of rows to a share. */
    public static Holdout of(Dataset rows, double share, long seed) {
        if (share == 0) {
            return new Holdout(rows, null);
        }
        long wanted = Math.round(share * (double) rows.rows());
        if (wanted < 1 || wanted >= rows.rows()) {
            throw new InputException(
                    "holdout", "leaves no rows on one side, out of " + rows.rows() + "; choose a share nearer to 0.5");
        }
        Lots lots = new Lots(wanted, rows.rows(), seed);
        return new Holdout(
                rows.derived(rows.columns(), block -> lots.side(block, false)),
                rows.derived(rows.columns(), block -> lots.side(block, true)));
    }

    /** Each block gives up its own share, so that blocks can be parted side by side. */
    private record Lots(long wanted, long rows, long seed) {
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
