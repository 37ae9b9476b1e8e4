package fmc.api.codes;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** The stage that writes a codebook for another program. */
@ConsumerType
public interface Exporter {
    /**
     * Writes the whole file, and leaves the stream open.
     *
     * @throws InputException before writing, if the format cannot hold this codebook
     */
    void write(Codebook codebook, OutputStream out) throws IOException;

    /** Whether one file can hold the codebooks of all a model's branches. */
    default boolean holdsSeveral() {
        return false;
    }

    /** Writes every branch's codebook, if this format {@link #holdsSeveral}. They may differ in size and in width. */
    default void writeSeveral(List<Codebook> codebooks, OutputStream out) throws IOException {
        throw new UnsupportedOperationException("this format holds one codebook");
    }
}
