package fmc.cli.shared;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Standard output, which throws where a {@link PrintStream} would drop the bytes in silence. */
public final class StandardOutput extends OutputStream {
    private final OutputStream out;
    private @Nullable IOException failure;

    public StandardOutput(OutputStream out) {
        this.out = out;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        try {
            out.write(bytes, offset, length);
            if (out instanceof PrintStream silent && silent.checkError()) {
                throw new IOException("its reader has stopped, or the disk is full");
            }
        } catch (IOException e) {
            failure = e;
            throw e;
        }
    }

    /** The failure of a write, or null if there was none or its reader had merely closed the pipe. */
    @Nullable
    public IOException failureToReport() {
        return failure == null || isClosedPipe(failure) ? null : failure;
    }

    /** Does some writing, and stops quietly if the reader closes the pipe, as {@code head} does. */
    public static void whileRead(Runnable writing) {
        try {
            writing.run();
        } catch (UncheckedIOException e) {
            if (e.getCause() == null || !isClosedPipe(e.getCause())) {
                throw e;
            }
        }
    }

    /** Java gives only the system's words for EPIPE, and for the two errors that mean the same on Windows. */
    private static boolean isClosedPipe(IOException failure) {
        return String.valueOf(failure.getMessage()).matches("Broken pipe|The pipe (is being closed|has been ended).*");
    }
}
