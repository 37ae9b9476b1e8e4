package fmc.data.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fmc.api.InputException;
import fmc.api.data.Block;
import fmc.api.data.Feed;
import fmc.api.source.Cleaning;
import fmc.api.source.Cleaning.Totals;
import fmc.data.ReadTable;
import fmc.data.Samples;
import fmc.data.binary.NpySource;
import fmc.formats.sheet.RequestedColumns;
import fmc.formats.sheet.SheetColumns;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A file's pieces, joined, against the file read whole. */
class SplitTest {
    private static final String[] WORDS = {
        "x", "é", "5\"", "\"\"", "\"a\nb\"", "\"\n\"", "\"\r\n1,2,x\r\n\"", "\",\"", "\"\"\"\n\"\"\"", " \"a\"\"\n\" "
    };

    @TempDir
    Path folder;

    /** The rows as text, or else the complaint. */
    private static List<String> outcome(Feed feed) {
        List<String> rows = new ArrayList<>();
        try {
            feed.read(ReadTable.THREADS, run -> {
                for (int r = 0; r < run.rows(); r++) {
                    int row = r;
                    rows.add(Arrays.toString(run.row(r))
                            + run.texts().values().stream()
                                    .map(text -> text[row])
                                    .toList());
                }
            });
        } catch (InputException e) {
            return List.of("refused: " + e.getMessage());
        }
        return rows;
    }

    private Feed feed(String text, String delimiter, Totals totals, int window) throws IOException {
        Path file = Files.writeString(folder.resolve("t.csv"), text);
        CsvSheet sheet = (CsvSheet)
                new Csv(file, delimiter, ".", true, null, 0, "UTF-8").open(0, new Cleaning(List.of(), totals));
        RequestedColumns selection = new RequestedColumns(SheetColumns.numbers(3), new int[] {1}, new int[] {0, 2}, -1);
        return sheet.feed(selection, 256, window);
    }

    @Test
    void piecesOfAnyTextGiveTheRowsOrTheComplaintOfTheWhole() throws IOException {
        SplittableRandom random = new SplittableRandom(8);
        int refused = 0;
        for (int trial = 0; trial < 150; trial++) {
            String between = List.of(",", "\t", " ").get(trial % 3);
            String end = List.of("\n", "\r\n", "\r").get(random.nextInt(3));
            StringBuilder text = new StringBuilder(random.nextBoolean() ? "\uFEFF" : "");
            text.append(String.join(between, "a", "b", "c")).append(end);
            // The layout is judged by the first rows, so faults come after them.
            text.append((String.join(between, "p", "1", "q") + end).repeat(1001));
            int only = random.nextInt(2 * WORDS.length);
            for (int r = 0; r < 200; r++) {
                String word = WORDS[only < WORDS.length ? only : random.nextInt(WORDS.length)];
                String number = random.nextInt(1500) == 0 ? "1x" : random.nextInt(1500) == 0 ? "\"1" : "" + r;
                text.append(String.join(between, random.nextInt(20) == 0 ? "Total" : word, number, word));
                text.append(end.repeat(random.nextInt(10) == 0 ? 3 : 1));
            }
            text.append(String.join(between, random.nextInt(4) == 0 ? "Total" : "z", "9", "z"));
            text.append(List.of("", end, end.repeat(300), end + "# done" + end).get(random.nextInt(4)));
            Feed whole = feed(text.toString(), between, Totals.values()[random.nextInt(3)], 128);
            List<Feed> pieces = whole.split(random.nextInt(20, 400));
            List<String> expected = outcome(whole);
            assertThat(pieces).hasSizeGreaterThan(10);
            assertThat(outcome(Feed.joined(pieces))).as("trial %d", trial).isEqualTo(expected);
            refused += expected.size() == 1 ? 1 : 0;
        }
        assertThat(refused).isBetween(10, 75);
    }

    @Test
    void aLatePieceNamesTheFilesOwnLine() throws IOException {
        String text = "a,b,c\n" + "p,1,\"q\nq\"\n".repeat(2000) + "p,1x,q\n";
        List<Feed> pieces = feed(text, ",", Totals.REFUSE, 128).split(5000);
        assertThat(outcome(pieces.get(1))).hasSize(500);
        assertThat(outcome(Feed.joined(pieces.subList(3, pieces.size()))).get(0))
                .contains("line 4002", "1x");
    }

    @Test
    void aLongCellThatLooksLikeRowsIsRefusedAndNotMisread() throws IOException {
        String text = "a,b,c\n" + "p,1,q\n".repeat(1001) + "p,2,\"" + "p,3,q\n".repeat(500) + "\"\np,4,q\n";
        Feed whole = feed(text, ",", Totals.REFUSE, 128);
        assertThat(outcome(whole)).hasSize(1003);
        assertThat(outcome(Feed.joined(whole.split(1000))).get(0)).contains("cannot be read in pieces", "gzip");
        assertThat(outcome(Feed.joined(feed(text, ",", Totals.REFUSE, 4000).split(1000))))
                .isEqualTo(outcome(whole));
    }

    @Test
    void arraysSplitAtBlocksAndKeepTheirRowNumbers() throws IOException {
        float[] values = new float[5000 * 3];
        for (int i = 0; i < values.length; i++) {
            values[i] = i;
        }
        values[values.length - 2] = Float.POSITIVE_INFINITY;
        byte[] stored = Samples.floats(ByteOrder.LITTLE_ENDIAN, values);
        NpySource source =
                new NpySource(Files.write(folder.resolve("t.npy"), Samples.npy("<f4", false, "(5000, 3)", stored)));
        Feed whole = source.open(0).feed(new int[] {2, 0}, new int[] {0}, -1).map(run -> run.select(new int[] {1}));
        assertThat(whole.split(1)).hasSize(5);
        assertThat(outcome(whole)).hasSize(5000).endsWith("[14997.0][14997]");
        for (long bytes : new long[] {1, 2 * 12 * Block.ROWS, Long.MAX_VALUE}) {
            assertThat(outcome(Feed.joined(whole.split(bytes)))).isEqualTo(outcome(whole));
        }
        Feed last = source.open(0).feed(new int[] {1}, new int[0], -1).split(1).get(4);
        assertThatThrownBy(() -> ReadTable.read(last, ReadTable.THREADS)).hasMessageContaining("row 5000");
    }
}
