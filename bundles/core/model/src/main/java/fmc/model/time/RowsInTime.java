package fmc.model.time;

import fmc.api.data.BlockFunction;
import fmc.api.data.Dataset;
import fmc.contracts.charts.TimeStatistics;
import fmc.ingest.table.Table;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Works out {@link TimeStatistics} in one pass over the rows, in their order. */
public final class RowsInTime {
    /** The transitions take memory in the square of the groups. */
    public static final int MOST_GROUPS = 1024;

    private RowsInTime() {}

    /** What the pass needs of a block. Without a clock there are no times. */
    private record Stretch(
            long first,
            int[] groups,
            RowClock.@Nullable Times times,
            double @Nullable [] weights,
            String @Nullable [] files) {}

    /** Refuses a column of times that holds none, before any training is spent. */
    public static void check(Table table) {
        if (table.layout().times().column() != null) {
            RowClock.of(table).ifPresent(clock -> {});
        }
    }

    /**
     * Empty if the rows have neither times nor an order.
     *
     * @param rows the table's rows, as the function takes them
     * @param groupOf each row's group, or −1
     * @param inOrder whether rows that have no times follow each other
     */
    public static Optional<TimeStatistics> of(
            Table table, Dataset rows, int groups, BlockFunction<int[]> groupOf, boolean inOrder) {
        RowClock clock = RowClock.of(table).orElse(null);
        boolean ordered = table.layout().times().ordered();
        if (clock == null && !ordered && !inOrder) {
            return Optional.empty();
        }
        RowClock pace = ordered ? null : clock;
        double step = pace == null ? 1 : pace.step(rows);
        SpellCounter spells = new SpellCounter(groups, step);
        List<PeriodCounter> periods =
                clock == null || clock.order() == null ? List.of() : PeriodCounter.ofEachKind(groups);
        String fileColumn = pace == null ? table.fileColumn() : null;
        String[] lastFile = {""};
        rows.inOrder(stretches(groupOf, clock, fileColumn), stretch -> {
            RowClock.Times times = stretch.times;
            for (int r = 0; r < stretch.groups.length; r++) {
                int group = stretch.groups[r];
                if (stretch.files != null && !stretch.files[r].equals(lastFile[0])) {
                    spells.interrupt();
                    lastFile[0] = stretch.files[r];
                }
                spells.add(pace == null || times == null ? (double) (stretch.first + r) : times.times()[r], group);
                for (int p = 0;
                        p < periods.size() && times != null && group >= 0 && !Double.isNaN(times.times()[r]);
                        p++) {
                    periods.get(p).add(times.months()[r], group, stretch.weights == null ? 1 : stretch.weights[r]);
                }
            }
        });
        return Optional.of(new TimeStatistics(
                periods.stream().map(PeriodCounter::result).toList(),
                Double.isNaN(step)
                        ? null
                        : spells.result(pace == null ? "1 row" : pace.describe(step))
                                .orElse(null)));
    }

    private static BlockFunction<Stretch> stretches(
            BlockFunction<int[]> groupOf, @Nullable RowClock clock, @Nullable String fileColumn) {
        return block -> new Stretch(
                block.first(),
                groupOf.apply(block),
                clock == null ? null : clock.read(block),
                block.weights(),
                fileColumn == null ? null : Table.text(block, fileColumn));
    }
}
