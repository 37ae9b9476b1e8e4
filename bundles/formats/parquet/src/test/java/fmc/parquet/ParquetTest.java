package fmc.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fmc.api.InputException;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Feed;
import fmc.api.data.Runner;
import fmc.api.source.Sheet;
import fmc.contracts.memory.MemoryBudget;
import fmc.formats.sheet.RequestedColumns;
import fmc.formats.sheet.SheetColumns;
import fmc.local.LocalRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The files are written by {@code make.py}, beside them. */
class ParquetTest {
    private static final Path FILES = Path.of("src/test/resources");
    private static final double NA = Double.NaN;

    private static List<Block> read(Sheet sheet, int[] numbers, int... texts) {
        try (LocalRunner threads = new LocalRunner(2)) {
            return new Dataset(List.of(), threads.keep(sheet.feed(numbers, texts, -1))).blocks();
        }
    }

    private static Sheet open(String name) {
        return new Parquet(FILES.resolve(name + ".parquet")).open(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "snappy", "gzip", "zstd", "lz4", "brotli"})
    void readsEveryKindOfColumn(String codec) {
        Sheet sheet = open("kinds-" + codec);
        assertThat(sheet.names())
                .containsExactly(
                        "size",
                        "small",
                        "unsigned",
                        "price",
                        "vector.0",
                        "vector.1",
                        "name",
                        "day",
                        "__index_level_0__");
        assertThat(IntStream.range(0, 9).filter(sheet::isText)).containsExactly(6, 7);
        assertThat(sheet.idColumn()).isEqualTo(8);
        Block block = read(sheet, new int[] {0, 2, 3, 4, 5}, 6, 7, 8).get(0);
        assertThat(block.doubles())
                .isEqualTo(new double[] {1.5, 1, 12.34, 1, 2, NA, 2, -0.05, NA, NA, -3.25, 4e9, NA, 5, NA});
        assertThat(block.texts().get("name")).containsExactly("Zoë", "", "c");
        assertThat(block.texts().get("day")).startsWith("2020-01-01");
        assertThat(block.texts().get("__index_level_0__")).startsWith("9007199254740993");
    }

    @Test
    void float32StaysFloat32() {
        assertThat(read(open("kinds-snappy"), new int[] {5, 1}).get(0).floats())
                .isEqualTo(new float[] {2, 0.1f, Float.NaN, 0.2f, Float.NaN, 0.3f});
    }

    @Test
    void blocksDoNotFollowRowGroups() {
        List<Block> blocks = read(open("groups"), new int[] {1, 0});
        assertThat(blocks).extracting(Block::rows).containsExactly(1024, 1024, 452);
        for (int i = 0; i < 2500; i++) {
            assertThat(blocks.get(i / 1024).row(i % 1024)).isEqualTo(new double[] {i % 7 == 0 ? NA : i / 2.0, i});
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"pages-1", "pages-2", "pages-3"})
    void pagesGiveTheSameRowsWhetherTheyAreKeptOrUnpackedAgain(String name) {
        RequestedColumns all =
                new RequestedColumns(SheetColumns.numbers(7), new int[] {0, 1, 2, 3, 4, 5}, new int[] {6}, -1);
        for (long heap : new long[] {1, 1 << 30}) {
            try (LocalRunner threads = new LocalRunner(2)) {
                List<Block> blocks = new Dataset(
                                List.of(), threads.keep(((ParquetSheet) open(name)).feed(all, new MemoryBudget(heap))))
                        .blocks();
                for (int i = 0; i < 5000; i++) {
                    boolean list = i % 13 > 0;
                    assertThat(blocks.get(i / 1024).row(i % 1024)).isEqualTo(new double[] {
                        i % 11 > 0 ? i * i % 37 : NA,
                        i * 7919 % 10007 - 5000,
                        i >= 1000 && i < 3000 ? NA : i / 4.0,
                        list ? i % 5 : NA,
                        list && i % 3 == 0 ? i : NA,
                        list ? 2 : NA
                    });
                    assertThat(blocks.get(i / 1024).texts().get("x6")[i % 1024]).isEqualTo("w" + i % 9);
                }
            }
        }
    }

    @Test
    void piecesAreWholeRowGroupsAndJoinToTheFile() {
        Feed whole = open("groups").feed(new int[] {0}, new int[0], -1);
        assertThat(whole.split(1)).hasSizeGreaterThan(2);
        assertThat(whole.split(Long.MAX_VALUE)).hasSize(1);
        for (long bytes : new long[] {1, 12_000, 17_000}) {
            List<Double> values = new ArrayList<>();
            try (LocalRunner threads = new LocalRunner(2)) {
                Feed.joined(whole.split(bytes))
                        .read(threads, run -> IntStream.range(0, run.rows()).forEach(r -> values.add(run.get(r, 0))));
            }
            assertThat(values)
                    .isEqualTo(IntStream.range(0, 2500).asDoubleStream().boxed().toList());
        }
    }

    @Test
    void refusesUnevenLists() {
        assertThatThrownBy(() -> read(open("uneven"), new int[] {0, 1}))
                .hasMessageContainingAll("row 2", "equally long");
    }

    @Test
    void theLimitIsOnValuesAndNotOnHowWellTheyPack() {
        long[] rows = {0};
        open("zeros").feed(new int[] {0}, new int[0], -1).read(Runner.serial(), run -> rows[0] += run.rows());
        assertThat(rows[0]).isEqualTo(50_000_000);
        assertThatThrownBy(() -> open("zeros").feed(new int[201], new int[0], -1))
                .hasMessageContaining("holds 10050000000 values, and the limit is 10000000000");
    }

    @Test
    void damageGivesOnlyClearErrors(@TempDir Path folder) throws IOException {
        byte[] sound = Files.readAllBytes(FILES.resolve("kinds-snappy.parquet"));
        SplittableRandom random = new SplittableRandom(1);
        int refused = 0;
        for (int trial = 0; trial < 400; trial++) {
            byte[] bytes = sound.clone();
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(256);
            Path file = Files.write(folder.resolve("damaged.parquet"), bytes);
            try {
                Sheet sheet = new Parquet(file).open(0);
                read(
                        sheet,
                        IntStream.range(0, sheet.names().size())
                                .filter(c -> !sheet.isText(c))
                                .toArray());
            } catch (InputException e) {
                assertThat(e.place()).contains("damaged.parquet");
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }

    @Test
    void numbersThatATypoTurnedIntoStringsStopAtTheTypo() {
        Sheet sheet = open("typo");
        assertThat(IntStream.range(0, 3).filter(sheet::isText)).containsExactly(2);
        assertThat(read(sheet, new int[] {1}).get(0).doubles()).isEqualTo(new double[] {1, NA, 3, NA});
        assertThatThrownBy(() -> read(sheet, new int[] {0})).hasMessageContainingAll("row 3", "depth", "2.5x");
    }
}
