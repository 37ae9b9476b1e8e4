package fmc.api.output;

import fmc.api.data.Dataset;
import fmc.api.source.Source;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A writer that gives an input back with more columns. {@code encode} then writes a file for each of its inputs, under
 * that input's name, and adds each row's code, its cluster and a point to plot.
 */
@ConsumerType
public interface AppendingWriter extends TableWriter {
    /**
     * Writes one input again, and leaves the stream open.
     *
     * @param added numbers from 0 to their columns' {@code max}, with a row for each of the input's
     * @param clusterNames by the clusters' numbers; empty if they have none
     */
    void append(Original input, OutputTable added, List<String> clusterNames, OutputStream out) throws IOException;

    /** Whether this writer wrote a file. No other is replaced under a name that the user did not choose. */
    boolean wrote(Path file);

    /**
     * An input.
     *
     * @param source what reads it, with the user's settings
     * @param numbers reads its columns of numbers, for a writer that cannot copy the file itself; empty if it has no rows
     */
    record Original(Source source, Supplier<Optional<Dataset>> numbers) {}
}
