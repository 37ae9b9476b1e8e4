package fmc.parquet;

import fmc.formats.sheet.ColumnRole;
import fmc.parquet.pages.ColumnBatch;
import java.util.List;
import java.util.Optional;

/** A column as its writer sees it. A list or a map fills several of the sheet's columns. */
interface Field {
    String name();

    /** The names of the sheet's columns that it fills in its own file. */
    default List<String> columns() {
        return List.of(name());
    }

    default ColumnRole role() {
        return isText() ? ColumnRole.TEXT : ColumnRole.NUMBER;
    }

    default boolean isText() {
        return false;
    }

    /** What to call its columns together, if they are the elements of one list. */
    default Optional<String> list() {
        return Optional.empty();
    }

    /** Whether its file has no value in it, and so cannot tell its type or its columns. */
    default boolean isBlank() {
        return false;
    }

    /** Whether a column that only other files give it is missing here, and not a fault. */
    default boolean isOpen() {
        return isBlank();
    }

    /** Whether its zeros are left out, in the file and in the rows that are read. */
    default boolean isSparse() {
        return false;
    }

    /** Whether its numbers are stored as float32. */
    default boolean isFloat() {
        return false;
    }

    /**
     * Starts to read a row group.
     *
     * @param places where the sheet has each of {@link #columns}
     */
    Cursor cursor(RowGroups groups, int group, int[] places, ColumnBatch batch);
}
