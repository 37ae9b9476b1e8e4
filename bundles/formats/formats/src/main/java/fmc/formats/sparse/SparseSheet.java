package fmc.formats.sparse;

import fmc.api.InputException;
import fmc.api.data.Block;
import fmc.api.data.Feed;
import fmc.api.data.Runner;
import fmc.api.data.SparseMatrix;
import fmc.formats.cells.Cells;
import fmc.formats.cells.Notation;
import fmc.formats.sheet.AbstractSheet;
import fmc.formats.sheet.CellException;
import fmc.formats.sheet.RequestedColumns;
import fmc.formats.sheet.SheetColumns;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * A table whose rows a reader gives as sparse blocks. A block's columns are the sheet's first. Any column may come as text
 * instead, as a label does, and is then parsed if it is wanted as a number.
 */
public abstract class SparseSheet extends AbstractSheet {
    private final Notation notation;

    protected SparseSheet(String place, SheetColumns heading, Notation notation) {
        super(place, heading);
        this.notation = notation;
    }

    /** Hands over every row, in runs that know their first row. Columns that are not wanted may be left out. */
    protected abstract void read(RequestedColumns wanted, Runner runner, Consumer<Block> runs);

    @Override
    public boolean isSparse() {
        return true;
    }

    @Override
    public Feed feed(int[] numbers, int[] texts, int weight) {
        RequestedColumns wanted = new RequestedColumns(heading, numbers, texts, weight);
        return (runner, runs) -> read(wanted, runner, run -> runs.accept(select(run, wanted)));
    }

    private Block select(Block run, RequestedColumns wanted) {
        int[] numbers = wanted.numbers();
        int[] spelled = run.texts().keySet().stream()
                .mapToInt(names()::indexOf)
                .filter(wanted::isValue)
                .toArray();
        Block values = spelled.length == 0 ? run : withNumbers(run, spelled, wanted);
        boolean whole = numbers.length == values.width()
                && IntStream.range(0, numbers.length).allMatch(c -> numbers[c] == c);
        return wanted.complete(
                (whole ? values : values.select(numbers)).withTexts(Map.of()),
                place(),
                (row, column) -> number(run, row, column, wanted),
                (row, column) -> text(run, row, column));
    }

    /** The rows with some of their columns of text among the numbers. */
    private Block withNumbers(Block run, int[] spelled, RequestedColumns wanted) {
        SparseMatrix stored = Objects.requireNonNull(run.toSparse().sparse());
        SparseMatrix.Builder all = new SparseMatrix.Builder(heading.width());
        for (int r = 0; r < run.rows(); r++) {
            for (int column : spelled) {
                all.add(column, number(run, r, column, wanted));
            }
            all.addRow(stored, r);
        }
        return run.withValues(all.build(false));
    }

    private double number(Block run, int row, int column, RequestedColumns wanted) {
        String[] cells = run.texts().get(names().get(column));
        try {
            return cells == null ? run.get(row, column) : notation.parse(cells[row], column);
        } catch (InputException e) {
            throw wanted.fault(new CellException(column, e.problem()), place(), run.first() + row);
        }
    }

    private String text(Block run, int row, int column) {
        String[] cells = run.texts().get(names().get(column));
        if (cells == null) {
            return run.isFloat32() ? Cells.ofFloat((float) run.get(row, column)) : Cells.of(run.get(row, column));
        }
        try {
            return Cells.text(cells[row]);
        } catch (InputException e) {
            throw new CellException(column, e.problem());
        }
    }
}
