package fmc.parquet.pages;

import org.apache.parquet.column.ColumnReader;

/** The entries of one stored column of one row group, as numbers. A null is NaN, and so is a null or empty list. */
public abstract class NumberEntries {
    final double[] values = new double[NumberPage.STEP];

    /** Each entry's repetition level, of which 0 starts a row. */
    final int[] repeats = new int[NumberPage.STEP];

    private long left;

    /** The entries of lists that wait in {@code values}. */
    private int from;

    private int to;

    NumberEntries(Pages pages) {
        left = pages.chunk().getValueCount();
    }

    public static NumberEntries of(Leaf leaf, Pages pages) {
        if (leaf.isPlainIn(pages.chunk())) {
            return new PagedNumbers(leaf, pages);
        }
        ColumnReader reader = LibraryPages.reader(leaf.column, pages);
        return new NumberEntries(pages) {
            @Override
            int read(double[] into, int at, int most) {
                for (int i = 0; i < most; i++) {
                    repeats[i] = reader.getCurrentRepetitionLevel();
                    into[at + i] = leaf.isPresent(reader) ? leaf.number(reader) : Double.NaN;
                    reader.consume();
                }
                return most;
            }
        };
    }

    /** Reads at least one entry and at most so many, which is no more than a step, and says how many. */
    abstract int read(double[] into, int at, int most);

    /** Lets go of what it can read again, if that takes more than so many bytes. */
    public void keepAtMost(long bytes) {}

    /** Reads so many rows of a column that has no lists. */
    public void fill(double[] column, int rows) {
        for (int at = 0; at < rows; ) {
            at += take(column, at, rows - at);
        }
    }

    /** Reads a row's entries, and gives their number. If they do not all fit, the array is of no use. */
    public int row(double[] into) {
        int length = 0;
        while (hasEntry() && (length == 0 || repeats[from] > 0)) {
            int end = from + 1;
            while (end < to && repeats[end] > 0) {
                end++;
            }
            if (length + end - from <= into.length) {
                System.arraycopy(values, from, into, length, end - from);
            }
            length += end - from;
            from = end;
        }
        Pages.require(length > 0);
        return length;
    }

    /** Whether a row that was read had a null or empty list. */
    public static boolean isAbsent(double[] row, int length) {
        return length == 1 && Double.isNaN(row[0]);
    }

    private boolean hasEntry() {
        if (from == to && left > 0) {
            from = 0;
            to = take(values, 0, NumberPage.STEP);
        }
        return from < to;
    }

    private int take(double[] into, int at, int most) {
        Pages.require(left > 0);
        int count = read(into, at, (int) Math.min(left, Math.min(most, NumberPage.STEP)));
        left -= count;
        return count;
    }
}
