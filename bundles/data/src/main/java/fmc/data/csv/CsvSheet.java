package fmc.data.csv;

import fmc.api.data.Block;
import fmc.api.data.Feed;
import fmc.data.csv.ChunkParser.Parsed;
import fmc.data.text.TextFile;
import fmc.formats.CellException;
import fmc.formats.HeadedSheet;
import fmc.formats.Heading;
import fmc.formats.Limits;
import fmc.formats.Rows;
import fmc.formats.Selection;
import fmc.formats.Totals;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;

/** Reads a table's chunks side by side, and joins them in order. */
final class CsvSheet extends HeadedSheet {
    /** Small enough to stay in a core's cache. */
    private static final int CHUNK_BYTES = 1 << 17;

    /** A stream's length is unknown, so its chunks are dealt out in rounds. */
    private static final int ROUND = 1024;

    private final TextFile text;
    private final Dialect dialect;
    private final int offset;
    private final long firstLine;

    /** The first row of data starts at this byte and on this line. */
    CsvSheet(TextFile text, Heading heading, Dialect dialect, int offset, long firstLine) {
        super(text.file().toString(), heading);
        this.text = text;
        this.dialect = dialect;
        this.offset = offset;
        this.firstLine = firstLine;
    }

    @Override
    public Feed feed(int[] numbers, int[] texts, int weight) {
        return feed(new Selection(heading, numbers, texts, weight), CHUNK_BYTES);
    }

    Feed feed(Selection selection, int chunkBytes) {
        return (runner, runs) -> text.utf8(in -> {
            in.skipNBytes(offset);
            Reading reading =
                    new Reading(new Chunks(in, text.file(), dialect.delimiter(), chunkBytes), selection, runs);
            // One chunk first, so that a small file starts no thread.
            for (int done = 0, round = 1; reading.chunks.hasMore(); done += round, round = ROUND) {
                int start = done;
                runner.inOrder(round, index -> reading.parse(start + index), parsed -> parsed.ifPresent(reading::join));
            }
            return reading.finish();
        });
    }

    private final class Reading {
        private final Chunks chunks;
        private final Selection selection;
        private final Consumer<Block> runs;
        private final Queue<Rows> spare = new ConcurrentLinkedQueue<>();
        private long line = firstLine;
        private long totalLine = -1;
        private long count;

        Reading(Chunks chunks, Selection selection, Consumer<Block> runs) {
            this.runs = runs;
            this.chunks = chunks;
            this.selection = selection;
        }

        Optional<Parsed> parse(int index) {
            Chunks.Chunk chunk = chunks.take(index);
            if (chunk == null) {
                return Optional.empty();
            }
            Rows idle = spare.poll();
            Rows rows = idle == null ? new Rows(selection, 1) : idle;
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
                throw fault.at(at(line + parsed.lines()), heading);
            }
            if (parsed.rows().rows() > 0) {
                totalLine = parsed.total() < 0 ? -1 : line + parsed.total();
            }
            runs.accept(parsed.rows());
            count += parsed.rows().rows();
            line += parsed.lines();
        }

        long finish() {
            if (totalLine >= 0 && dialect.totals() == Totals.REFUSE) {
                throw Totals.refusal(at(totalLine));
            }
            Limits.check(place(), count, 1, 0);
            return count;
        }

        private String at(long number) {
            return place() + ", line " + number;
        }
    }
}
