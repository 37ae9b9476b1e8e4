package fmc.parquet;

import fmc.formats.sheet.CellException;
import fmc.parquet.pages.NumberEntries;
import java.util.List;
import java.util.function.IntConsumer;

/** Reads one field of a row group into a batch, so many rows at a time. */
abstract class Cursor {
    /** The batch's row in hand, for a complaint. */
    int row;

    /**
     * Fills the field's columns, or throws a {@link CellException}.
     *
     * @param room the bytes that it may keep until the next call
     */
    abstract void fill(int rows, long room);

    /** A cursor that reads each of a batch's rows in turn, from these numbers if any. */
    static Cursor byRow(List<NumberEntries> sources, IntConsumer reading) {
        return new Cursor() {
            @Override
            void fill(int rows, long room) {
                for (row = 0; row < rows; row++) {
                    reading.accept(row);
                }
                sources.forEach(numbers -> numbers.keepAtMost(room));
            }
        };
    }
}
