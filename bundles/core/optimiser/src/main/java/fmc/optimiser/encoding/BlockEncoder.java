package fmc.optimiser.encoding;

import fmc.api.Seeds;
import fmc.api.data.Block;
import fmc.compute.search.WinnerSearch;
import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntFunction;

/** Gives the rows of a block their codes, or their probabilities P(k|x). It belongs to one data set and one state. */
public interface BlockEncoder {
    /** Whether each row goes wholly to one code in each branch, and is not shared among several. */
    default boolean isHard() {
        return false;
    }

    Posterior posterior(Block block, int row);

    /** The likeliest codes, by branch and then by row; −1 where the row has no value in a branch. */
    default int[][] codes(Block block) {
        return byBranch(block, r -> posterior(block, r).likeliest());
    }

    /** The search whose winners are the first branch's codes, if nothing else has a say in those. */
    default Optional<WinnerSearch> onlySearch() {
        return Optional.empty();
    }

    /** The same encoder, drawing one tuple for each row. */
    default BlockEncoder drawing(long seed) {
        BlockEncoder source = this;
        return new BlockEncoder() {
            @Override
            public boolean isHard() {
                return true;
            }

            @Override
            public Posterior posterior(Block block, int row) {
                return source.posterior(block, row);
            }

            @Override
            public int[][] codes(Block block) {
                SplittableRandom random = Seeds.stream(seed, "codes", block.first());
                return byBranch(block, r -> posterior(block, r).draw(random));
            }
        };
    }

    static int[][] byBranch(Block block, IntFunction<int[]> tuples) {
        int[][] codes = new int[0][];
        for (int r = 0; r < block.rows(); r++) {
            int[] tuple = tuples.apply(r);
            codes = r == 0 ? new int[tuple.length][block.rows()] : codes;
            for (int b = 0; b < tuple.length; b++) {
                codes[b][r] = tuple[b];
            }
        }
        return codes;
    }

    static int[] tuple(int[][] codes, int row) {
        int[] tuple = new int[codes.length];
        Arrays.setAll(tuple, b -> codes[b][row]);
        return tuple;
    }
}
