package fmc.api.source;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Runner;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** A table whose columns are known, and whose rows have yet to be read. */
@ConsumerType
public interface Sheet {
    /** Distinct names: {@code x0}, {@code x1} and so on if the table has none. */
    List<String> names();

    /** Whether the names are the table's own, so that new data is matched by name and not by position. */
    boolean named();

    /** Whether a column holds text. One that holds numbers and a few typos does not: reading it fails at the first. */
    boolean isText(int column);

    /** The column in which the format itself keeps weights, or -1. */
    default int weightColumn() {
        return -1;
    }

    /**
     * Reads every row, into the blocks of a {@link Dataset}. Complaints name the file, line and column.
     *
     * @param numbers the columns to read as numbers, in the order wanted
     * @param texts the columns to read as text, kept under their names
     * @param weight the column of weights, or -1
     */
    List<Block> read(int[] numbers, int[] texts, int weight, Runner runner);
}
