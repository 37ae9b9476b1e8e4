package fmc.ingest.roles;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import java.io.Serializable;
import java.util.function.DoublePredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The values of one column of numbers, less the missing ones.
 *
 * @param start the rows' first block, which may be costly to fetch
 */
record ColumnValues(Dataset rows, Block start, int column) {
    /** A test of a value, which can travel to the rows. */
    @FunctionalInterface
    interface Test extends DoublePredicate, Serializable {}

    /** Those in the first block. */
    DoubleStream first() {
        return IntStream.range(0, start.rows())
                .mapToDouble(r -> start.get(r, column))
                .filter(value -> !Double.isNaN(value));
    }

    /** Whether there are some, and all pass a test. Nearly every column fails in its first block, which is tried first. */
    boolean all(Test test) {
        if (!first().allMatch(test)) {
            return false;
        }
        int place = column;
        double[] counts = rows.sum(2, (sums, block) -> {
            for (int r = 0; r < block.rows(); r++) {
                double value = block.get(r, place);
                if (!Double.isNaN(value)) {
                    sums[test.test(value) ? 0 : 1]++;
                }
            }
        });
        return counts[0] > 0 && counts[1] == 0;
    }

    boolean startMostlyZero() {
        return 2 * first().filter(value -> value == 0).count() > first().count();
    }

    boolean areWholeFrom(double least) {
        return all(value -> value % 1 == 0 && value >= least);
    }
}
