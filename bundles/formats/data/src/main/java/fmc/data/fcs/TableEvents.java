package fmc.data.fcs;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.compute.stats.ColumnStatistics;
import fmc.formats.sheet.ColumnNames;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The columns of numbers of an input in another format, as events.
 *
 * @param rows null if it has no columns to give
 */
record TableEvents(@Nullable Dataset rows, long count, EventType type) implements InputEvents {
    /** {@code greatest} is the size of the greatest number that is added. */
    static TableEvents of(@Nullable Dataset rows, long count, double greatest) {
        double size = rows == null
                ? 0
                : IntStream.range(0, rows.width())
                        .mapToDouble(c -> size(rows, c))
                        .max()
                        .orElse(0);
        return new TableEvents(
                rows,
                rows == null ? count : rows.rows(),
                EventType.real(Math.max(size, greatest), ByteOrder.LITTLE_ENDIAN));
    }

    private static double size(Dataset rows, int column) {
        ColumnStatistics statistics = ColumnStatistics.of(rows);
        return Math.max(0, Math.max(statistics.max()[column], -statistics.min()[column]));
    }

    /** A comma would break the keywords that list channels. */
    @Override
    public List<String> names() {
        return rows == null
                ? List.of()
                : ColumnNames.distinct(rows.columns().stream()
                        .map(name -> name.replace(',', ' '))
                        .toList());
    }

    @Override
    public int width() {
        return rows == null ? 0 : rows.width() * type.bytes();
    }

    @Override
    public void describe(FcsText text) {
        List<String> names = names();
        for (int c = 0; rows != null && c < names.size(); c++) {
            text.channel(c + 1, names.get(c), type.bytes(), size(rows, c));
        }
    }

    @Override
    public ByteBuffer events(long first, int wanted) {
        ByteBuffer events = type.buffer(wanted * width());
        for (long row = first; rows != null && row < first + wanted; ) {
            Block block = rows.blocks().get((int) (row / Block.ROWS));
            for (; row < Math.min(first + wanted, block.first() + block.rows()); row++) {
                for (double value : block.row((int) (row - block.first()))) {
                    type.put(events, value);
                }
            }
        }
        return events;
    }
}
