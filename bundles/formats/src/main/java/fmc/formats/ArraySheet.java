package fmc.formats;

import fmc.api.data.Block;
import fmc.api.data.Feed;
import fmc.api.data.Runner;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** A table of numbers whose size is known, and any of whose blocks can be made on its own. */
public abstract class ArraySheet extends HeadedSheet {
    private final long rows;

    protected ArraySheet(String place, long rows, Heading heading) {
        super(place, heading);
        Limits.check(place, rows, heading.width(), 0);
        this.rows = rows;
    }

    /** Every column of the block that starts at a row. It is called from many threads. */
    protected abstract Block block(long first, int count);

    @Override
    public Feed feed(int[] numbers, int[] texts, int weight) {
        return new Stretch(new Selection(heading, numbers, texts, weight), UnaryOperator.identity(), 0, (int)
                ((rows + Block.ROWS - 1) / Block.ROWS));
    }

    /** The blocks from one index up to another. */
    private final class Stretch implements Feed {
        private final Selection selection;
        private final UnaryOperator<Block> change;
        private final int from;
        private final int to;

        Stretch(Selection selection, UnaryOperator<Block> change, int from, int to) {
            this.selection = selection;
            this.change = change;
            this.from = from;
            this.to = to;
        }

        @Override
        public void read(Runner runner, Consumer<Block> runs) {
            boolean whole = selection.isWhole();
            runner.inOrder(
                    to - from,
                    index -> {
                        long first = (long) (from + index) * Block.ROWS;
                        Block block = block(first, (int) Math.min(Block.ROWS, rows - first));
                        return change.apply(whole && !hasInfinity(block) ? block : select(block, selection));
                    },
                    runs);
        }

        /** A value counts as four bytes. */
        @Override
        public List<Feed> split(long bytes) {
            int step = (int) Math.max(1, Math.min(to - from, bytes / Float.BYTES / Block.ROWS / heading.width()));
            List<Feed> pieces = new ArrayList<>();
            for (int start = from; start < to; start += step) {
                pieces.add(new Stretch(selection, change, start, Math.min(start + step, to)));
            }
            return pieces;
        }

        /** The change joins the work that is done side by side. */
        @Override
        public Feed map(UnaryOperator<Block> next) {
            return new Stretch(selection, block -> next.apply(change.apply(block)), from, to);
        }
    }

    private static boolean hasInfinity(Block block) {
        float[] floats = block.floats();
        if (floats != null) {
            for (float value : floats) {
                if (Math.abs(value) == Float.POSITIVE_INFINITY) {
                    return true;
                }
            }
            return false;
        }
        for (double value : Objects.requireNonNull(block.doubles())) {
            if (Math.abs(value) == Double.POSITIVE_INFINITY) {
                return true;
            }
        }
        return false;
    }

    private Block select(Block block, Selection selection) {
        boolean narrow = block.floats() != null;
        Rows chosen = new Rows(selection, block.rows());
        try {
            for (int r = 0; r < block.rows(); r++) {
                double[] row = block.row(r, chosen.numbers);
                for (int column : selection.texts) {
                    chosen.texts[column] = narrow ? Cells.ofFloat((float) row[column]) : Cells.of(row[column]);
                }
                chosen.add();
            }
        } catch (CellException e) {
            throw e.at(place() + ", row " + (block.first() + chosen.count() + 1), heading);
        }
        return narrow ? chosen.takeFloats(block.first()) : chosen.take(block.first());
    }
}
