package fmc.parquet;

import fmc.api.data.Block;
import fmc.api.data.Feed;
import fmc.api.data.Runner;
import fmc.formats.CellException;
import fmc.formats.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/**
 * The row groups from one index up to another. They are read in batches of rows, with the fields side by side.
 *
 * @param spans the fields that the selection needs
 * @param heap the bytes that Java may use
 */
record GroupFeed(RowGroups groups, List<Span> spans, Selection selection, long heap, int from, int to) implements Feed {
    /** A batch that stays in the processor's cache. */
    private static final long BATCH_BYTES = 4 << 20;

    /** A dictionary and a page, as most writers make them. */
    private static final long FIELD_BYTES = 2 << 20;

    @Override
    public void read(Runner runner, Consumer<Block> runs) {
        boolean narrow = spans.stream()
                .allMatch(span -> span.field().type == PrimitiveTypeName.FLOAT
                        || span.columns().noneMatch(selection::isValue));
        long room = heap / 4 / Math.max(1, spans.size());
        // Fields that must let go of their pages unpack them once a batch, so batches are then as long as can be.
        long bytes = room < FIELD_BYTES ? heap / 8 : BATCH_BYTES;
        long width = Math.max(1, spans.stream().mapToLong(Span::width).sum());
        long length = Math.max(1, Math.min(64, bytes / Double.BYTES / Block.ROWS / width)) * Block.ROWS;
        Batch batch = new Batch(selection, (int) Math.min(length, groups.firstRow(to) - groups.firstRow(from)));
        for (int g = from; g < to; g++) {
            long end = groups.firstRow(g + 1);
            List<Cursor> cursors = end == groups.firstRow(g) ? List.of() : cursors(g);
            for (long next = groups.firstRow(g); next < end; next += length) {
                long first = next;
                int rows = (int) Math.min(length, end - first);
                runner.inOrder(cursors.size(), f -> fill(cursors.get(f), batch, first, rows, room), filled -> {});
                runner.inOrder(
                        Block.count(rows),
                        b -> {
                            int at = b * Block.ROWS;
                            return batch.block(
                                    at, Math.min(Block.ROWS, rows - at), first + at, narrow, groups.file.toString());
                        },
                        runs);
            }
        }
    }

    private List<Cursor> cursors(int group) {
        return groups.guarded(() -> spans.stream()
                .map(span -> Cursor.of(span, groups.pages(group, span.field().column), selection))
                .toList());
    }

    private Cursor fill(Cursor cursor, Batch batch, long first, int rows, long room) {
        return groups.guarded(() -> {
            try {
                cursor.fill(batch, rows, room);
                return cursor;
            } catch (CellException e) {
                throw selection.fault(e, groups.file.toString(), first + cursor.row);
            }
        });
    }

    /** A value counts as four bytes. */
    @Override
    public List<Feed> split(long bytes) {
        long rows = bytes / Float.BYTES / selection.width();
        List<Feed> pieces = new ArrayList<>();
        for (int start = from, end = from + 1; end <= to; end++) {
            if (end == to || groups.firstRow(end + 1) - groups.firstRow(start) > rows) {
                pieces.add(new GroupFeed(groups, spans, selection, heap, start, end));
                start = end;
            }
        }
        return pieces;
    }
}
