package fmc.model.medians;

import fmc.api.Matrix;
import fmc.api.data.BlockFunction;
import fmc.api.data.Dataset;
import fmc.api.data.SparseMatrix;
import fmc.compute.stats.SumsByCode;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** The medians of groups of sparse rows. A median is 0 unless half of its group's weight has an entry in that column, so few need a search. */
final class SparseMedians {
    /** The columns that are searched at a time. */
    private static final int STEP = 256;

    private SparseMedians() {}

    /** As {@link GroupMedians#of}. */
    static Matrix of(Dataset raw, Dataset data, int groups, BlockFunction<int[]> groupOf) {
        int width = raw.width();
        // Each group's weight comes after its columns'.
        Matrix filled = data.reduce(() -> new SumsByCode.Summing(
                        groups,
                        width + 1,
                        (sums, block) -> sums.add(
                                marks(Objects.requireNonNull(
                                        raw.store().get(block.index()).sparse())),
                                groupOf.apply(block),
                                block.weights())))
                .matrix();
        int[] open = IntStream.range(0, width)
                .filter(c -> IntStream.range(0, groups).anyMatch(g -> filled.get(g, c) > 0.499 * filled.get(g, width)))
                .toArray();
        Matrix medians = new Matrix(groups, width);
        for (int from = 0; from < open.length; from += STEP) {
            int[] some = Arrays.copyOfRange(open, from, Math.min(open.length, from + STEP));
            Dataset columns = raw.derived(
                    IntStream.of(some).mapToObj(raw.columns()::get).toList(),
                    block -> block.withTexts(Map.of()).select(some).toDense());
            Matrix found = GroupMedians.of(columns, data, groups, groupOf);
            for (int i = 0; i < found.values().length; i++) {
                medians.set(i / some.length, some[i % some.length], found.values()[i]);
            }
        }
        IntStream.range(0, groups)
                .filter(g -> filled.get(g, width) == 0)
                .forEach(g -> Arrays.fill(medians.values(), g * width, (g + 1) * width, Double.NaN));
        return medians;
    }

    /** A 1 for each entry, and another in a last column. */
    private static SparseMatrix marks(SparseMatrix rows) {
        SparseMatrix.Builder marks = new SparseMatrix.Builder(rows.width() + 1);
        for (int r = 0; r < rows.rows(); r++) {
            for (int i = rows.start(r); i < rows.end(r); i++) {
                marks.add(rows.column(i), 1);
            }
            marks.add(rows.width(), 1);
            marks.endRow();
        }
        return marks.build(true);
    }
}
