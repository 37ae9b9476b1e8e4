package fmc.api.output;

/**
 * A column of an {@link OutputTable}. Any of its cells may be missing.
 *
 * @param max the most that an integer can be, whatever the rows, so that a writer can choose a width. For a real it is 0, unless a bound is known
 */
public record OutputColumn(String name, Type type, long max) {
    /** What a column's cells are. */
    public enum Type {
        /** A whole number from 0 to {@code max}: a code, an index or a count. */
        INTEGER,
        /** A finite float64. */
        REAL,
        TEXT
    }

    public static OutputColumn integer(String name, long max) {
        return new OutputColumn(name, Type.INTEGER, max);
    }

    /** Integers with no bound that is known beforehand, such as counts of rows. */
    public static OutputColumn integer(String name) {
        return integer(name, Long.MAX_VALUE);
    }

    public static OutputColumn real(String name) {
        return new OutputColumn(name, Type.REAL, 0);
    }

    public static OutputColumn text(String name) {
        return new OutputColumn(name, Type.TEXT, 0);
    }
}
