package fmc.formats.sparse;

import java.io.IOException;

/** The numbers of a stored array, from its first to its last. */
@FunctionalInterface
public interface NumberStream {
    /** The next so many. It throws an {@link java.io.EOFException} if there are fewer. */
    double[] next(int count) throws IOException;
}
