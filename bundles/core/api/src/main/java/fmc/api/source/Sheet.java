package fmc.api.source;

import fmc.api.Column;
import fmc.api.MatrixFile;
import fmc.api.data.Feed;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.osgi.annotation.versioning.ConsumerType;

/** A table whose columns are known, and whose rows have yet to be read. */
@ConsumerType
public interface Sheet {
    /** Distinct names: {@code x0}, {@code x1} and so on if the table has none. */
    List<String> names();

    /** What a message calls the table: its file, if it has one. */
    default String place() {
        return "data";
    }

    /** Whether the names are the table's own, so that new data is matched by name and not by position. */
    boolean named();

    /** Whether a column holds text. One that holds numbers and a few typos does not: reading it fails at the first. */
    boolean isText(int column);

    /** The column in which the format itself keeps weights, or -1. */
    default int weightColumn() {
        return -1;
    }

    /** The column in which the format itself keeps row names or keys, or -1. */
    default int idColumn() {
        return -1;
    }

    /** The column in which the format itself keeps classes, or -1. */
    default int labelColumn() {
        return -1;
    }

    /** Whether a column is no measurement, and is trained on only when asked for: a key, a class, a clock. */
    default boolean isAuxiliary(int column) {
        return column == idColumn() || column == labelColumn() || column == weightColumn();
    }

    /** Whether the format says that all columns have one unit, as pixels do. */
    default boolean sharesUnit() {
        return false;
    }

    /** Whether its rows are mostly zeros, and are to be held as {@link fmc.api.data.SparseMatrix sparse} blocks. */
    default boolean isSparse() {
        return false;
    }

    /** The columns that come from one field of the file, such as a list, by that field's name. They have one unit. */
    default Map<String, List<Integer>> lists() {
        return Map.of();
    }

    /** The columns that are the cells of grids. A model keeps these, and refuses new data on another grid. */
    default List<GridField> fields() {
        return List.of();
    }

    /** The calendar of its dates, as the CF conventions name it: {@code noleap} or {@code 360_day}, say. */
    default String calendar() {
        return "standard";
    }

    /** What the user should know about how the file was read, such as a row that was passed over. */
    default List<String> notes() {
        return List.of();
    }

    /** For a cytometer's events: the cofactor of asinh that is usual for its kind. */
    default OptionalInt cofactor() {
        return OptionalInt.empty();
    }

    /** Other names that columns answer to, such as the markers of a cytometer's channels, with their indices. */
    default Map<String, Integer> aliases() {
        return Map.of();
    }

    /**
     * What columns measure, by their names, where a name says only which channel it is. Tables are matched by these
     * first.
     */
    default Map<String, String> markers() {
        return Map.of();
    }

    /** The index of a column that is given by its index, its name or an alias. */
    default int find(Column column) {
        String name = column.name();
        Integer aliased =
                name == null || names().contains(name) ? null : aliases().get(name);
        return aliased == null ? column.in(names()) : aliased;
    }

    /** The share of each named channel's signal (a row) that each channel (a column) picks up, if the file says. */
    default Optional<MatrixFile> spillover() {
        return Optional.empty();
    }

    /**
     * Some columns of every row. Complaints name the file, line and column.
     *
     * @param numbers the columns to read as numbers, in the order wanted
     * @param texts the columns to read as text, kept under their names
     * @param weight the column of weights, or -1
     */
    Feed feed(int[] numbers, int[] texts, int weight);
}
