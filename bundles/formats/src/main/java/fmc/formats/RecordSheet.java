package fmc.formats;

import fmc.api.InputException;
import fmc.api.data.Block;
import fmc.api.data.Runner;
import java.util.ArrayList;
import java.util.List;

/** A table whose rows come one after another, as cells of text. */
public abstract class RecordSheet extends HeadedSheet {
    private final String unit;
    private final Notation notation;

    /** Takes rows, each with a cell for every column. */
    @FunctionalInterface
    public interface Sink {
        void row(long line, List<String> cells);
    }

    /** The unit is what messages count rows in: "line" or "row". */
    protected RecordSheet(String place, String unit, Heading heading, Notation notation) {
        super(place, heading);
        this.unit = unit;
        this.notation = notation;
    }

    /** Gives every row to the sink, in order; refuses a table that has none. */
    protected abstract void scan(Sink sink);

    @Override
    public List<Block> read(int[] numbers, int[] texts, int weight, Runner runner) {
        Selection selection = new Selection(heading, numbers, texts, weight);
        Rows rows = new Rows(selection, 1);
        List<Block> blocks = new ArrayList<>();
        scan((line, cells) -> {
            try {
                parse(cells, selection, rows);
            } catch (CellException e) {
                throw e.at(place() + ", " + unit + " " + line, heading);
            }
            if (rows.count() == Block.ROWS) {
                blocks.add(rows.take((long) blocks.size() * Block.ROWS));
            }
        });
        if (rows.count() > 0) {
            blocks.add(rows.take((long) blocks.size() * Block.ROWS));
        }
        return blocks;
    }

    private void parse(List<String> cells, Selection selection, Rows rows) {
        if (cells.size() != selection.width()) {
            throw CellException.ragged(cells.size(), selection.width());
        }
        for (int c = 0; c < cells.size(); c++) {
            try {
                if (selection.wantsNumber(c)) {
                    rows.numbers[c] = notation.parse(cells.get(c));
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
