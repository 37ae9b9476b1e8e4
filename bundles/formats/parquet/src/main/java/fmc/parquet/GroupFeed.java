package fmc.parquet;

import fmc.api.data.Block;
import fmc.api.data.Feed;
import fmc.api.data.Runner;
import fmc.contracts.memory.MemoryBudget;
import fmc.formats.files.Limits;
import fmc.formats.sheet.CellException;
import fmc.formats.sheet.RequestedColumns;
import fmc.parquet.pages.ColumnBatch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * The row groups from one index up to another. They are read in batches of rows, with the fields side by side.
 *
 * @param spans the fields that the selection needs
 */
record GroupFeed(RowGroups groups, List<Span> spans, RequestedColumns selection, MemoryBudget memory, int from, int to)
        implements Feed {
    /** A batch that stays in the processor's cache. */
    private static final long BATCH_BYTES = 4 << 20;

    /** A dictionary and a page, as most writers make them. */
    private static final long FIELD_BYTES = 2 << 20;

    /** The numbers that a file may give, however small it is. A run of equal values takes next to no room. */
    private static final long VALUES = 10_000_000_000L;

    /** A large file may give more: so many for each of its bytes. */
    private static final long VALUES_PER_BYTE = 200;

    /** A field, and where the sheet has each of its columns. */
    @SuppressWarnings("ArrayRecordComponent")
    record Span(Field field, int[] places) {}

    /** All of a file's groups. */
    static GroupFeed of(RowGroups groups, List<Span> spans, RequestedColumns selection, MemoryBudget memory) {
        long rows = groups.firstRow(groups.count());
        long width = denseWidth(spans, selection);
        if (width > 0 && rows > 0) {
            Limits.check(groups.file.toString(), rows, width);
        }
        long limit = Math.max(VALUES, groups.file.size() * VALUES_PER_BYTE);
        if (rows * width > limit) {
            throw groups.file.fault("holds " + rows * width + " values, and the limit is " + limit
                    + "; choose fewer \"columns\", or split it into several files");
        }
        // A block is in memory twice: by columns, and by rows.
        Limits.checkMemory(
                groups.file.toString(),
                "a block of rows",
                2 * Math.min(rows, Block.ROWS) * width * Double.BYTES,
                "choose fewer \"columns\"");
        return new GroupFeed(groups, spans, selection, memory, 0, groups.count());
    }

    /** The columns of the sparse fields. */
    private static BitSet sparse(List<Span> spans) {
        BitSet sparse = new BitSet();
        spans.stream()
                .filter(span -> span.field().isSparse())
                .forEach(span -> IntStream.of(span.places()).forEach(sparse::set));
        return sparse;
    }

    /** How many of the values are held with their zeros. */
    private static long denseWidth(List<Span> spans, RequestedColumns selection) {
        BitSet sparse = sparse(spans);
        return IntStream.of(selection.numbers())
                .filter(column -> !sparse.get(column))
                .count();
    }

    @Override
    public void read(Runner runner, Consumer<Block> runs) {
        boolean narrow = spans.stream()
                .allMatch(span ->
                        span.field().isFloat() || Arrays.stream(span.places()).noneMatch(selection::isValue));
        long room = memory.readerPagesBytes() / Math.max(1, spans.size());
        // Fields that must let go of their pages unpack them once a batch, so batches are then as long as can be.
        long bytes = room < FIELD_BYTES ? memory.readAheadBytes() : BATCH_BYTES;
        long width = Math.max(
                1,
                Math.max(
                        selection.numbers().length,
                        spans.stream().mapToLong(span -> span.places().length).sum()));
        long length = Math.max(1, Math.min(64, bytes / Double.BYTES / Block.ROWS / width)) * Block.ROWS;
        ColumnBatch batch = new ColumnBatch(
                selection, (int) Math.min(length, groups.firstRow(to) - groups.firstRow(from)), sparse(spans));
        for (int g = from; g < to; g++) {
            long end = groups.firstRow(g + 1);
            List<Cursor> cursors = end == groups.firstRow(g) ? List.of() : cursors(g, batch);
            for (long next = groups.firstRow(g); next < end; next += length) {
                long first = next;
                int rows = (int) Math.min(length, end - first);
                runner.inOrder(cursors.size(), f -> fill(cursors.get(f), first, rows, room), filled -> {});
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

    private List<Cursor> cursors(int group, ColumnBatch batch) {
        return groups.guarded(() -> spans.stream()
                .map(span -> span.field().cursor(groups, group, span.places(), batch))
                .toList());
    }

    private Cursor fill(Cursor cursor, long first, int rows, long room) {
        return groups.guarded(() -> {
            try {
                cursor.fill(rows, room);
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
                pieces.add(new GroupFeed(groups, spans, selection, memory, start, end));
                start = end;
            }
        }
        return pieces;
    }
}
