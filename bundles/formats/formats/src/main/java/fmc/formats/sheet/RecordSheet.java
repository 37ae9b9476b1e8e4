package fmc.formats.sheet;

import fmc.api.InputException;
import fmc.api.data.Block;
import fmc.api.data.Feed;
import fmc.formats.cells.Cells;
import fmc.formats.cells.Notation;
import fmc.formats.files.Limits;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

/** A table whose rows come one after another, as cells of text. */
public abstract class RecordSheet extends AbstractSheet {
    private final String unit;
    private final Notation notation;

    /** Takes rows, each with a cell for every column. */
    @FunctionalInterface
    public interface Sink {
        /** Takes a row in which some cells were stored as numbers, and so have a point whatever the notation. */
        void row(long line, List<String> cells, IntPredicate stored);

        default void row(long line, List<String> cells) {
            row(line, cells, column -> false);
        }
    }

    /** The unit is what messages count rows in: "line" or "row". */
    protected RecordSheet(String place, String unit, SheetColumns heading, Notation notation) {
        super(place, heading);
        this.unit = unit;
        this.notation = notation;
    }

    /** Gives every row to the sink, in order. */
    protected abstract void scan(Sink sink);

    @Override
    public Feed feed(int[] numbers, int[] texts, int weight) {
        RequestedColumns selection = new RequestedColumns(heading, numbers, texts, weight);
        return (runner, runs) -> read(selection, runs);
    }

    private void read(RequestedColumns selection, Consumer<Block> runs) {
        BlockBuilder rows = new BlockBuilder(selection, 1);
        long[] count = {0};
        scan((line, cells, stored) -> {
            try {
                parse(cells, stored, selection, rows);
            } catch (CellException e) {
                throw e.at(place() + ", " + unit + " " + line, heading);
            }
            if (++count[0] % Block.ROWS == 0) {
                runs.accept(rows.take(count[0] - Block.ROWS));
            }
        });
        if (rows.count() > 0) {
            runs.accept(rows.take(count[0] - rows.count()));
        }
        Limits.check(place(), count[0], 1);
    }

    private void parse(List<String> cells, IntPredicate stored, RequestedColumns selection, BlockBuilder rows) {
        if (cells.size() != selection.width()) {
            throw CellException.ragged(cells.size(), selection.width());
        }
        for (int c = 0; c < cells.size(); c++) {
            try {
                if (selection.wantsNumber(c)) {
                    rows.numbers[c] = (stored.test(c) ? Notation.POINT : notation).parse(cells.get(c), c);
                }
                if (selection.wantsText(c)) {
                    rows.texts[c] = Cells.text(cells.get(c));
                }
            } catch (InputException e) {
                throw new CellException(c, e.problem());
            }
        }
        rows.add();
    }
}
