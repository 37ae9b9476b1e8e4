package fmc.ingest.roles;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.compute.stats.ColumnStatistics;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Measures how well some columns tell apart the groups that another column numbers. */
final class GroupSeparation {
    private static final int MOST_MEANS = 1 << 20;

    /** The most multiplications that are spent on trying rows. */
    private static final int MOST_WORK = 1 << 25;

    private final int[] columns;
    private final double[] variance;

    /** By group and then by column, a sum and a count; then each group's number of rows. */
    private final double[] sums;

    private GroupSeparation(int[] columns, double[] variance, double[] sums) {
        this.columns = columns;
        this.variance = variance;
        this.sums = sums;
    }

    /**
     * How often one of the first rows is nearest to its own group's mean, taken without that row, in standardised
     * columns. It is 1 if always, and at most about 0 if no more often than the largest group would be right.
     *
     * @param key a column of whole numbers
     */
    static double of(Dataset rows, int key, int[] others) {
        ColumnStatistics summary = ColumnStatistics.of(rows);
        double least = summary.min()[key];
        double span = summary.max()[key] - least + 1;
        int[] columns =
                IntStream.of(others).filter(c -> summary.variance()[c] > 0).toArray();
        if (!(span > 1) || columns.length == 0 || span * columns.length > MOST_MEANS) {
            return 0;
        }
        int groups = (int) span;
        int sizes = 2 * groups * columns.length;
        double[] sums = rows.sum(sizes + groups, (into, block) -> {
            for (int r = 0; r < block.rows(); r++) {
                double group = block.get(r, key) - least;
                if (group >= 0 && group < groups) {
                    into[sizes + (int) group]++;
                    add(block, r, columns, into, 2 * (int) group * columns.length);
                }
            }
        });
        GroupSeparation means = new GroupSeparation(columns, summary.variance(), sums);
        Block first = rows.blocks().get(0);
        int tried = 0;
        int right = 0;
        for (int r = 0; r < first.rows() && (long) tried * groups * columns.length < MOST_WORK; r++) {
            double own = first.get(r, key) - least;
            if (own >= 0 && own < groups && sums[sizes + (int) own] > 1) {
                tried++;
                right += means.nearest(first.row(r), (int) own, groups) == (int) own ? 1 : 0;
            }
        }
        double chance = Arrays.stream(sums, sizes, sums.length).max().orElseThrow()
                / Arrays.stream(sums, sizes, sums.length).sum();
        return tried < RoleInference.FEWEST_ROWS ? 0 : ((double) right / tried - chance) / (1 - chance);
    }

    private static void add(Block block, int row, int[] columns, double[] sums, int at) {
        for (int c = 0; c < columns.length; c++) {
            double value = block.get(row, columns[c]);
            if (!Double.isNaN(value)) {
                sums[at + 2 * c] += value;
                sums[at + 2 * c + 1]++;
            }
        }
    }

    private int nearest(double[] row, int own, int groups) {
        int best = -1;
        double least = Double.POSITIVE_INFINITY;
        for (int group = 0; group < groups; group++) {
            double distance = distance(row, group, group == own ? 1 : 0);
            if (distance < least) {
                least = distance;
                best = group;
            }
        }
        return best;
    }

    /** The mean square over the columns that both have, or NaN. {@code member} is 1 if the row is in the sums. */
    private double distance(double[] row, int group, int member) {
        double squares = 0;
        int shared = 0;
        for (int c = 0, at = 2 * group * columns.length; c < columns.length; c++, at += 2) {
            double value = row[columns[c]];
            if (!Double.isNaN(value) && sums[at + 1] > member) {
                double offset = value - (sums[at] - member * value) / (sums[at + 1] - member);
                squares += offset * offset / variance[columns[c]];
                shared++;
            }
        }
        return squares / shared;
    }
}
