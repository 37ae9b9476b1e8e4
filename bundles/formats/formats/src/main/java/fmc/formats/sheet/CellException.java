package fmc.formats.sheet;

import fmc.api.InputException;

/** One cell is at fault. The reader that knows the file and the line turns this into a message. */
public final class CellException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int column;
    private final String problem;

    /** A problem in a column, or in the whole row if that is -1. */
    public CellException(int column, String problem) {
        super(problem);
        this.column = column;
        this.problem = problem;
    }

    /** The complaint, given the place of the row. */
    public InputException at(String row, SheetColumns heading) {
        return new InputException(column < 0 ? row : row + ", " + heading.place(column), problem);
    }

    public static CellException ragged(int cells, int width) {
        return new CellException(
                -1,
                "has " + cells + (cells == 1 ? " cell" : " cells") + ", but the table has " + width
                        + (width == 1 ? " column" : " columns") + "; give every row a cell for each column");
    }
}
