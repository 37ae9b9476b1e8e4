package fmc.formats.files;

import fmc.api.InputException;
import fmc.api.data.Block;
import fmc.contracts.memory.MemoryBudget;

/** The sizes past which a file is refused. All are far above real use. */
public final class Limits {
    public static final int COLUMNS = 1_000_000;
    /** Sparse rows may have more, such as the 2²⁰ that hashing gives by default. */
    public static final int SPARSE_COLUMNS = 1 << 22;

    public static final long ROWS = 2_000_000_000L;

    /** The bytes in one row of a text file, or in a header. */
    public static final int LINE = 32 << 20;

    /** The bytes that any compressed file may unpack to, however small it is. */
    private static final long UNPACKED = 1000L << 20;

    /** A large file may unpack to more: so many bytes for each of its own. */
    static final int UNPACKED_PER_BYTE = 200;

    /** A block of float64 values has to fit in one array of bytes. */
    private static final long BLOCK_VALUES = 256_000_000;

    private static final String EMPTY = "is empty: it holds no data; give a file with at least one row";

    private Limits() {}

    /** The refusal of a file that has no rows. */
    public static InputException empty(String place) {
        return new InputException(place, EMPTY);
    }

    /** Whether a refusal is only for having no rows, which one file among several may. */
    public static boolean saysEmpty(InputException refusal) {
        return refusal.problem().equals(EMPTY);
    }

    /** Refuses a table that is empty or too large. */
    public static void check(String place, long rows, long columns) {
        checkShape(place, rows, columns, COLUMNS);
        if (Math.min(rows, Block.ROWS) * columns > BLOCK_VALUES) {
            throw new InputException(
                    place,
                    "has " + columns + " columns; the limit for so many rows is "
                            + BLOCK_VALUES / Math.min(rows, Block.ROWS));
        }
    }

    /** The same for sparse rows. */
    public static void checkSparse(String place, long rows, long columns) {
        checkShape(place, rows, columns, SPARSE_COLUMNS);
    }

    private static void checkShape(String place, long rows, long columns, int mostColumns) {
        if (rows < 1) {
            throw empty(place);
        }
        if (columns < 1) {
            throw new InputException(place, "holds no data; give at least one column");
        }
        if (rows > ROWS || columns > mostColumns) {
            throw new InputException(
                    place,
                    "claims " + rows + " rows of " + columns + " columns; the limits are " + ROWS + " rows and "
                            + mostColumns + " columns");
        }
    }

    /** Refuses something that must be in memory all at once, and would take more than half of it. */
    public static void checkMemory(String place, String what, long bytes, String cure) {
        if (bytes > MemoryBudget.current().wholeInputBytes()) {
            throw new InputException(
                    place,
                    what + " must fit in memory, and that takes " + (bytes >> 20)
                            + " MB; allow more, as in JAVA_OPTS=-Xmx" + (((5 * bytes / 2) >> 30) + 1) + "g, or "
                            + cure);
        }
    }

    /** Refuses a compressed file that unpacks to more than the limit. */
    public static void checkInflation(String place, long packed, long inflated) {
        long limit = Math.max(UNPACKED, packed * UNPACKED_PER_BYTE);
        if (inflated > limit) {
            throw new InputException(
                    place,
                    "unpacks to more than " + (limit >> 20)
                            + " MB, which is the limit; if it is sound, save the data in an uncompressed file");
        }
    }
}
