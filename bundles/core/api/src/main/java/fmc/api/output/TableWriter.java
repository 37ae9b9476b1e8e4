package fmc.api.output;

import java.io.IOException;
import java.io.OutputStream;
import org.osgi.annotation.versioning.ConsumerType;

/** The stage, of the kind {@code writer}, that puts the result of {@code encode}, {@code decode} or {@code sample} in a file. */
@ConsumerType
public interface TableWriter {
    /**
     * Writes the whole file, and leaves the stream open. On a cluster, {@code encode} calls it once for each part.
     *
     * @throws fmc.api.InputException before writing, if the format cannot hold these columns
     */
    void write(OutputTable table, OutputStream out) throws IOException;

    /**
     * Whether the format holds one array of numbers, with no names. {@code encode} then gives it the codes alone, and
     * writes one file even on a cluster.
     */
    default boolean holdsOneArray() {
        return false;
    }
}
