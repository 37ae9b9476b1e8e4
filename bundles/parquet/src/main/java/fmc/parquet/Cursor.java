package fmc.parquet;

import fmc.formats.CellException;
import fmc.formats.Selection;
import org.apache.parquet.column.ColumnReader;

/** Reads one field of a row group into a batch, so many rows at a time. */
abstract class Cursor {
    final Span span;

    /** The batch's row in hand, for a complaint. */
    int row;

    Cursor(Span span) {
        this.span = span;
    }

    /**
     * Fills the field's columns, or throws a {@link CellException}.
     *
     * @param room the bytes that it may keep until the next call
     */
    abstract void fill(Batch batch, int rows, long room);

    static Cursor of(Span span, Pages pages, Selection selection) {
        if (span.field().isPlainIn(pages.chunk()) && span.columns().noneMatch(selection::wantsText)) {
            return new NumberCursor(span, pages);
        }
        ColumnReader reader = LibraryPages.reader(span.field().column, pages);
        return new Cursor(span) {
            @Override
            void fill(Batch batch, int rows, long room) {
                for (row = 0; row < rows; row++) {
                    span.field().read(reader, span.first(), span.width(), batch, row);
                }
            }
        };
    }
}
