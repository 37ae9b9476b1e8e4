package fmc.ingest.table;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Pass;
import fmc.compute.stats.SparseColumns;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Finds the columns that are empty or constant. It stops looking at a column once that has shown two values, so the
 * least and the most are exact only for the others.
 */
public record ColumnRanges(double[] least, double[] most) {
    public static ColumnRanges of(Dataset rows) {
        if (rows.isSparse()) {
            SparseColumns.Extremes extremes = SparseColumns.extremes(rows, false);
            return new ColumnRanges(extremes.min(), extremes.max());
        }
        RangePass first =
                new RangePass(rows.width(), IntStream.range(0, rows.width()).toArray());
        ColumnRanges ranges = first.empty();
        first.add(ranges, rows.blocks().get(0));
        int[] undecided = IntStream.range(0, rows.width())
                .filter(c -> !(ranges.least[c] < ranges.most[c]))
                .toArray();
        if (undecided.length > 0) {
            RangePass rest = new RangePass(rows.width(), undecided);
            first.merge(ranges, rows.reduce(() -> rest));
        }
        return ranges;
    }

    /** The names of the columns that have no value. */
    public List<String> empty(List<String> columns) {
        return named(columns, c -> !hasValue(c));
    }

    /** The names of those that have one value only. */
    public List<String> constant(List<String> columns) {
        return named(columns, c -> least[c] == most[c]);
    }

    private static List<String> named(List<String> columns, IntPredicate test) {
        return IntStream.range(0, columns.size())
                .filter(test)
                .mapToObj(columns::get)
                .toList();
    }

    private boolean hasValue(int column) {
        return least[column] <= most[column];
    }

    private void widen(int column, double low, double high) {
        least[column] = low < least[column] ? low : least[column];
        most[column] = high > most[column] ? high : most[column];
    }

    private record RangePass(int width, int[] columns) implements Pass<ColumnRanges> {
        @Override
        public ColumnRanges empty() {
            ColumnRanges none = new ColumnRanges(new double[width], new double[width]);
            Arrays.fill(none.least, Double.POSITIVE_INFINITY);
            Arrays.fill(none.most, Double.NEGATIVE_INFINITY);
            return none;
        }

        @Override
        public void add(ColumnRanges ranges, Block block) {
            for (int c : columns) {
                for (int r = 0; r < block.rows() && !(ranges.least[c] < ranges.most[c]); r++) {
                    ranges.widen(c, block.get(r, c), block.get(r, c));
                }
            }
        }

        @Override
        public void merge(ColumnRanges earlier, ColumnRanges later) {
            for (int c : columns) {
                earlier.widen(c, later.least[c], later.most[c]);
            }
        }
    }
}
