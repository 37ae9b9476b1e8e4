package fmc.ingest.roles;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Pass;
import fmc.ingest.table.Table;
import java.io.Serializable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds ids among columns of numbers. */
final class CounterColumns {
    /** With so many rows, a sorted measurement does not rise by exactly one in half its steps without ever repeating. */
    private static final int FEWEST_WITH_GAPS = 30;

    /** Numbers past this that differ only in their last digits are serial numbers or timestamps. */
    private static final double SERIAL = 1e8;

    private CounterColumns() {}

    /**
     * Whether a column holds whole numbers that rise by one from row to row of each file. A table's first column also
     * counts if it holds such a run in another order or with some gaps, or holds rising serial numbers. That it rises is
     * not enough, since tables are often sorted by a measurement.
     */
    static boolean counts(Dataset rows, int column, boolean first, @Nullable String fileColumn) {
        Climb pass = new Climb(column, first, fileColumn);
        Course course = pass.empty();
        pass.add(course, rows.blocks().get(0));
        // Nearly every column fails in its first block.
        if (course.whole && (course.rising || first)) {
            course = rows.reduce(() -> pass);
        }
        return course.whole
                && (course.rising
                        ? 2 * course.steps >= rows.rows() && isCount(course)
                        : first
                                && course.most - course.least + 1 == (double) rows.rows()
                                && isShuffled(rows, column, (long) course.least));
    }

    private static boolean isCount(Course rising) {
        return rising.ones == rising.steps
                || (rising.steps >= FEWEST_WITH_GAPS - 1 && 2 * rising.ones >= rising.steps)
                || (rising.least >= SERIAL && rising.most <= 1.1 * rising.least);
    }

    /** Whether the numbers from the least on come once each, by a 64-bit checksum that ignores their order. */
    private static boolean isShuffled(Dataset rows, int column, long least) {
        long[] total = {0};
        rows.<Long>inOrder(
                block -> IntStream.range(0, block.rows())
                        .mapToLong(r -> IdColumns.scrambled((long) block.get(r, column))
                                - IdColumns.scrambled(least + block.first() + r))
                        .sum(),
                difference -> total[0] += difference);
        return total[0] == 0;
    }

    /** How a column runs over some consecutive rows. */
    private static final class Course implements Serializable {
        private static final long serialVersionUID = 1;
        boolean whole = true;
        boolean rising = true;
        long steps;
        long ones;
        double least = Double.POSITIVE_INFINITY;
        double most = Double.NEGATIVE_INFINITY;

        @Nullable
        End start;

        @Nullable
        End end;
    }

    private record End(double value, String file) {}

    private record Climb(
            int column, boolean first, @Nullable String fileColumn) implements Pass<Course> {
        @Override
        public Course empty() {
            return new Course();
        }

        @Override
        public void add(Course course, Block block) {
            String[] files = fileColumn == null ? null : Table.text(block, fileColumn);
            for (int r = 0; r < block.rows() && course.whole; r++) {
                double value = block.get(r, column);
                // Past 2^53 every number is whole.
                course.whole = value == Math.rint(value) && Math.abs(value) <= 0x1p53;
                course.least = Math.min(course.least, value);
                course.most = Math.max(course.most, value);
                step(course, new End(value, files == null ? "" : files[r]));
            }
        }

        private void step(Course course, End next) {
            End last = course.end;
            if (last == null) {
                course.start = next;
            } else if (last.file.equals(next.file)) {
                course.rising &= first ? next.value > last.value : next.value == last.value + 1;
                course.steps++;
                course.ones += next.value == last.value + 1 ? 1 : 0;
            }
            course.end = next;
        }

        @Override
        public void merge(Course earlier, Course later) {
            if (later.start != null) {
                step(earlier, later.start);
                earlier.end = later.end;
            }
            earlier.whole &= later.whole;
            earlier.rising &= later.rising;
            earlier.steps += later.steps;
            earlier.ones += later.ones;
            earlier.least = Math.min(earlier.least, later.least);
            earlier.most = Math.max(earlier.most, later.most);
        }
    }
}
