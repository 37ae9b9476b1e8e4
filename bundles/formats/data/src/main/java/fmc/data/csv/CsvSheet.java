package fmc.data.csv;

import fmc.api.data.Block;
import fmc.api.data.Feed;
import fmc.api.data.Runner;
import fmc.api.source.Cleaning;
import fmc.data.csv.ChunkParser.Parsed;
import fmc.data.text.TextFile;
import fmc.formats.files.Limits;
import fmc.formats.layout.TotalLabels;
import fmc.formats.sheet.AbstractSheet;
import fmc.formats.sheet.BlockBuilder;
import fmc.formats.sheet.CellException;
import fmc.formats.sheet.RequestedColumns;
import fmc.formats.sheet.SheetColumns;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a table's chunks side by side, and joins them in order. */
final class CsvSheet extends AbstractSheet {
    /** Small enough to stay in a core's cache. */
    private static final int CHUNK_BYTES = 1 << 17;

    /** A stream's length is unknown, so its chunks are dealt out in rounds. */
    private static final int ROUND = 1024;

    private final TextFile text;
    private final Dialect dialect;
    private final int offset;
    private final long limit;
    private final long firstLine;
    private final List<String> notes;

    /** The rows of data lie between two bytes of the text, and the first is on this line. */
    record Extent(int offset, long limit, long firstLine) {}

    CsvSheet(TextFile text, SheetColumns heading, Dialect dialect, Extent extent, List<String> notes) {
        super(text.file().toString(), heading);
        this.text = text;
        this.dialect = dialect;
        offset = extent.offset();
        limit = extent.limit();
        firstLine = extent.firstLine();
        this.notes = notes;
    }

    @Override
    public List<String> notes() {
        return notes;
    }

    @Override
    public Feed feed(int[] numbers, int[] texts, int weight) {
        return feed(new RequestedColumns(heading, numbers, texts, weight), CHUNK_BYTES);
    }

    Feed feed(RequestedColumns selection, int chunkBytes) {
        return feed(selection, chunkBytes, RowStarts.WINDOW);
    }

    Feed feed(RequestedColumns selection, int chunkBytes, int window) {
        return new Whole(selection, chunkBytes, new RowStarts(text.file(), dialect.delimiter(), offset, window));
    }

    private final class Whole implements Feed {
        private final RequestedColumns selection;
        private final int chunkBytes;
        private final RowStarts starts;

        Whole(RequestedColumns selection, int chunkBytes, RowStarts starts) {
            this.selection = selection;
            this.chunkBytes = chunkBytes;
            this.starts = starts;
        }

        @Override
        public void read(Runner runner, Consumer<Block> runs) {
            between(offset, limit, runs, reading -> reading.all(runner)).finish();
        }

        @Override
        public List<Feed> split(long bytes) {
            long size = Math.min(text.file().size(), limit);
            if (!text.isPlain() || size - offset <= bytes) {
                return List.of(this);
            }
            List<Feed> pieces = new ArrayList<>();
            for (long at = offset; at < size; at += bytes) {
                long from = at;
                pieces.add((runner, runs) -> piece(rowFrom(from), rowFrom(from + bytes), runner, runs));
            }
            return pieces;
        }

        private long rowFrom(long position) {
            return position >= limit ? limit : Math.min(starts.from(position), limit);
        }

        /**
         * A piece that starts at a row and ends inside quotes fails. The first starts at a row, so if none fails, all do.
         * Only the whole file can say what a failure means, and on which line it is.
         */
        private void piece(long start, long end, Runner runner, Consumer<Block> runs) {
            if (start == RowStarts.NONE || end < start || !isSound(start, end, runner, runs)) {
                read(runner, run -> {});
                throw text.file()
                        .fault(
                                "cannot be read in pieces, as a row of more than " + (RowStarts.WINDOW >> 20)
                                        + " MB has line breaks inside quotes; gzip the file, so that it is read whole, or save it as Parquet");
            }
        }

        private boolean isSound(long start, long end, Runner runner, Consumer<Block> runs) {
            Reading piece = between(start, end, runs, reading -> reading.all(runner));
            boolean needsMore = piece.endsInTotals() || (start == offset && piece.count == 0);
            return piece.failure == null && (!needsMore || between(end, limit, run -> {}, Reading::first).count > 0);
        }

        private Reading between(long start, long end, Consumer<Block> runs, Consumer<Reading> how) {
            return text.utf8(in -> {
                in.skipNBytes(start);
                Chunks chunks = new Chunks(in, end - start, text.file(), dialect.delimiter(), chunkBytes);
                Reading reading = new Reading(chunks, selection, runs);
                try {
                    how.accept(reading);
                } catch (CellException e) {
                    reading.failure = e;
                }
                return reading;
            });
        }
    }

    private final class Reading {
        private final Chunks chunks;
        private final RequestedColumns selection;
        private final Consumer<Block> runs;
        private final Queue<BlockBuilder> spare = new ConcurrentLinkedQueue<>();
        private long line = firstLine;
        private long totalLine = -1;
        private long count;
        private @Nullable CellException failure;

        Reading(Chunks chunks, RequestedColumns selection, Consumer<Block> runs) {
            this.runs = runs;
            this.chunks = chunks;
            this.selection = selection;
        }

        void all(Runner runner) {
            // One chunk first, so that a small file starts no thread.
            for (int done = 0, round = 1; chunks.hasMore(); done += round, round = ROUND) {
                int start = done;
                runner.inOrder(round, index -> parse(start + index), parsed -> parsed.ifPresent(this::join));
            }
        }

        /** Reads until it has met a row. */
        void first() {
            for (int index = 0; count == 0 && chunks.hasMore(); index++) {
                parse(index).ifPresent(this::join);
            }
        }

        Optional<Parsed> parse(int index) {
            Chunks.Chunk chunk = chunks.take(index);
            if (chunk == null) {
                return Optional.empty();
            }
            BlockBuilder idle = spare.poll();
            BlockBuilder rows = idle == null ? new BlockBuilder(selection, 1) : idle;
            Parsed parsed = new ChunkParser(chunk, dialect, selection, rows).parse();
            spare.add(rows);
            chunks.release(chunk);
            return Optional.of(
                    chunk.overlong()
                            ? new Parsed(
                                    parsed.rows(),
                                    0,
                                    -1,
                                    new CellException(
                                            -1,
                                            "starts a row of more than " + (Limits.LINE >> 20)
                                                    + " MB, which is the limit; look for a quote that is never closed"))
                            : parsed);
        }

        void join(Parsed parsed) {
            CellException fault = parsed.fault();
            if (fault != null) {
                line += parsed.lines();
                throw fault;
            }
            if (parsed.rows().rows() > 0) {
                totalLine = parsed.total() < 0 ? -1 : line + parsed.total();
            }
            runs.accept(parsed.rows());
            count += parsed.rows().rows();
            line += parsed.lines();
        }

        boolean endsInTotals() {
            return totalLine >= 0 && dialect.totals() == Cleaning.Totals.REFUSE;
        }

        /** Complains, if the reading began at the first row. */
        void finish() {
            if (failure != null) {
                throw failure.at(at(line), heading);
            }
            if (endsInTotals()) {
                throw TotalLabels.refusal(at(totalLine));
            }
            Limits.check(place(), count, 1);
        }

        private String at(long number) {
            return place() + ", line " + number;
        }
    }
}
