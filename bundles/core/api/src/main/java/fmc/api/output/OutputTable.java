package fmc.api.output;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.osgi.annotation.versioning.ConsumerType;
import org.osgi.annotation.versioning.ProviderType;

/** Typed columns for a {@link TableWriter}. The rows are made as they are asked for, and need not fit in memory. */
@ProviderType
public interface OutputTable {
    /** At least one column. Their names are distinct. */
    List<OutputColumn> columns();

    /** The number of rows, which may be 0. */
    long rows();

    /**
     * Applies a function to batches of rows side by side, and hands over the results in the rows' order, one at a time.
     * Every call makes the same rows again. How they are split into batches is not fixed.
     */
    <T> void inOrder(BatchFunction<T> function, Sink<T> results) throws IOException;

    /**
     * The files that {@code encode} read, for a format that writes its input again with more columns. The table has
     * their rows, one file after another. It is empty for any other table, and for a cluster's part.
     */
    default List<Path> inputs() {
        return List.of();
    }

    /** Whether any integer is missing, for a format that must choose its type first. It may cost a pass over the rows. */
    default boolean hasMissingIntegers() throws IOException {
        int[] integers = IntStream.range(0, columns().size())
                .filter(c -> columns().get(c).type() == OutputColumn.Type.INTEGER)
                .toArray();
        boolean[] found = {false};
        inOrder(
                batch -> IntStream.of(integers)
                        .anyMatch(c -> IntStream.range(0, batch.rows()).anyMatch(r -> batch.integer(r, c) < 0)),
                missing -> found[0] |= missing);
        return found[0];
    }

    /**
     * Turns a batch into its share of a file. It is called from many threads, and perhaps on a cluster, so what it
     * captures and returns must be portable, as for a {@link fmc.api.data.Recipe}.
     */
    @ConsumerType
    @FunctionalInterface
    interface BatchFunction<T> extends Serializable {
        T apply(RowBatch batch);
    }

    /** Takes those results, in the process that writes the file. */
    @ConsumerType
    @FunctionalInterface
    interface Sink<T> {
        void accept(T result) throws IOException;
    }
}
