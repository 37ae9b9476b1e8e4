package fmc.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;

/** Standard output, which throws where a {@link PrintStream} would drop the bytes in silence. */
final class StandardOutput extends OutputStream {
    private final PrintStream out = System.out;

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        out.write(bytes, offset, length);
        if (out.checkError()) {
            throw new IOException("its reader has stopped, or the disk is full");
        }
    }
}
