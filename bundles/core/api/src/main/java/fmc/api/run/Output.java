package fmc.api.run;

import java.io.OutputStream;
import java.nio.file.Path;

/** Where a result goes. */
public sealed interface Output {
    /** A file, which appears only when it is whole, and never in place of one of the inputs. */
    record ToFile(Path file) implements Output {}

    /** A stream, which is flushed and left open. */
    record ToStream(OutputStream stream) implements Output {}
}
