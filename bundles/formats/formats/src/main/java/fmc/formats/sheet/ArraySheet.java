package fmc.formats.sheet;

import fmc.api.data.Block;
import fmc.api.data.Feed;
import fmc.api.data.Runner;
import fmc.api.source.GridField;
import fmc.contracts.memory.MemoryBudget;
import fmc.formats.cells.Cells;
import fmc.formats.files.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A table of numbers whose size is known, and any of whose blocks can be made on its own. */
public abstract class ArraySheet extends AbstractSheet {
    /** More blocks than threads ever have in hand. */
    private static final int AHEAD = 256;

    private final long rows;

    protected ArraySheet(String place, long rows, SheetColumns heading) {
        super(place, heading);
        Limits.check(place, rows, heading.width());
        this.rows = rows;
    }

    /** The field that an array's columns form, if at least two of the axes after its first are longer than 1. */
    public static List<GridField> fieldsOf(long[] shape, List<String> names) {
        List<GridField.Dimension> axes = IntStream.range(1, shape.length)
                .filter(axis -> shape[axis] > 1)
                .mapToObj(axis -> new GridField.Dimension("axis" + axis, (int) shape[axis]))
                .toList();
        return axes.size() < 2 ? List.of() : List.of(new GridField("array", axes, names));
    }

    /** Every column of the block that starts at a row. It is called from many threads. */
    protected abstract Block block(long first, int count);

    @Override
    public Feed feed(int[] numbers, int[] texts, int weight) {
        return new Stretch(
                new RequestedColumns(heading, numbers, texts, weight), UnaryOperator.identity(), 0, Block.count(rows));
    }

    /** The blocks from one index up to another. */
    private final class Stretch implements Feed {
        private final RequestedColumns selection;
        private final UnaryOperator<Block> change;
        private final int from;
        private final int to;

        Stretch(RequestedColumns selection, UnaryOperator<Block> change, int from, int to) {
            this.selection = selection;
            this.change = change;
            this.from = from;
            this.to = to;
        }

        @Override
        public void read(Runner runner, Consumer<Block> runs) {
            // Threads work some blocks ahead, so very wide ones are dealt out a few at a time.
            long fit = MemoryBudget.current().readAheadBytes() / Double.BYTES / Block.ROWS / heading.width();
            int round = fit < AHEAD ? (int) Math.max(1, fit) : to - from;
            for (int done = from; done < to; done += round) {
                long start = done;
                runner.inOrder(
                        Math.min(round, to - done),
                        index -> {
                            long first = (start + index) * Block.ROWS;
                            return change.apply(select(
                                    block(first, (int) Math.min(Block.ROWS, rows - first)), selection));
                        },
                        runs);
            }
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

    private Block select(Block block, RequestedColumns selection) {
        boolean narrow = block.floats() != null;
        return selection.complete(
                selection.isWhole() ? block : columns(block, selection.numbers),
                place(),
                block::get,
                (row, column) ->
                        narrow ? Cells.ofFloat((float) block.get(row, column)) : Cells.of(block.get(row, column)));
    }

    private static Block columns(Block block, int[] columns) {
        int width = columns.length;
        float[] floats = block.floats();
        if (floats == null) {
            return block.select(columns);
        }
        float[] chosen = new float[block.rows() * width];
        for (int r = 0; r < block.rows(); r++) {
            for (int c = 0; c < width; c++) {
                chosen[r * width + c] = floats[r * block.width() + columns[c]];
            }
        }
        return Block.of(block.first(), block.rows(), width, chosen);
    }
}
