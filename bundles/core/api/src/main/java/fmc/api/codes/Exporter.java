package fmc.api.codes;

import java.io.IOException;
import java.io.OutputStream;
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
}
