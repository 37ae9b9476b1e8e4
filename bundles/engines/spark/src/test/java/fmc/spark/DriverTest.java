package fmc.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fmc.api.InputException;
import fmc.api.StageException;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Feed;
import fmc.api.data.Recipe;
import fmc.api.data.Runner;
import fmc.api.data.Store;
import fmc.local.LocalRunner;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The engine against the local one, whose blocks it must reproduce exactly. */
class DriverTest {
    private final InProcessCluster cluster = new InProcessCluster(3);
    private final Driver driver = new Driver(cluster, 1, 100);

    /** Pieces of these lengths. Row r is (r, −r), has the weight r + 1, and is called by its number. */
    private static Recipe<Feed> pieces(int... lengths) {
        return () -> {
            List<Feed> pieces = new ArrayList<>();
            int next = 0;
            for (int length : lengths) {
                int first = next;
                pieces.add((runner, runs) -> {
                    for (int from = first; from < first + length; from += 700) {
                        runs.accept(rows(from, Math.min(first + length, from + 700)));
                    }
                });
                next += length;
            }
            return Feed.joined(pieces);
        };
    }

    private static Block rows(int from, int to) {
        return Block.of(
                        0,
                        to - from,
                        2,
                        IntStream.range(from, to)
                                .flatMap(r -> IntStream.of(r, -r))
                                .asDoubleStream()
                                .toArray())
                .withWeights(IntStream.range(from, to).mapToDouble(r -> r + 1).toArray())
                .withTexts(Map.of(
                        "id",
                        IntStream.range(from, to).mapToObj(Integer::toString).toArray(String[]::new)));
    }

    private static Dataset on(Runner runner, Recipe<Feed> feed) {
        return new Dataset(List.of("a", "b"), runner.read(feed));
    }

    private static List<String> blocks(Dataset data) {
        return data.map(block -> block.first()
                + Arrays.toString(block.doubles())
                + Arrays.toString(block.weights())
                + Arrays.toString(block.texts().get("id")));
    }

    /** Drops a share of each block's rows that depends on its index, so any misalignment shows in what follows. */
    private static Dataset thinned(Dataset data) {
        return data.derived(data.columns(), block -> block.slice(0, block.rows() * (block.index() % 3) / 2))
                .view(List.of("b"), block -> block.select(new int[] {1}))
                .derived(List.of("b"), block -> block.slice(Math.min(block.rows(), block.index()), block.rows()));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
    void blocksAreTheLocalOnesWhateverIsLostOrMoved(int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        cluster.mostReplies = seed;
        int[] choices = {0, 0, 1, 5, 300, 1023, 1024, 1025, 2048, 3333};
        int[] lengths = IntStream.concat(
                        random.ints(12, 0, choices.length).map(c -> choices[c]), IntStream.of(2500, seed % 2))
                .toArray();
        try (LocalRunner local = new LocalRunner(1)) {
            Dataset expected = on(local, pieces(lengths));
            Dataset found = on(driver, pieces(lengths));
            Dataset thin = thinned(found);
            for (int round = 0; round < 3; round++) {
                assertThat(blocks(thin)).isEqualTo(blocks(thinned(expected)));
                assertThat(blocks(found)).isEqualTo(blocks(expected));
                cluster.lose(random.nextInt(3));
                if (random.nextBoolean()) {
                    cluster.rotate();
                }
            }
            long n = found.rows();
            assertThat(found.sum(
                            1,
                            (sums, block) ->
                                    sums[0] += Arrays.stream(block.weights()).sum()))
                    .containsExactly(n * (n + 1) / 2.0);
            assertThat(found.row(n - 1)).containsExactly(n - 1.0, 1.0 - n);
        }
    }

    @Test
    void aTaskSeesItsOwnRowsInEveryFormAndKeepsTheirCaches() {
        Dataset raw = on(driver, pieces(1500, 1500, 1500));
        Dataset second = raw.derived(List.of("b"), block -> block.select(new int[] {1}))
                .view(List.of("b"), block -> block.select(new int[] {0}));
        assertThat(second.map(block ->
                        block.get(7, 0) + raw.store().get(block.index()).get(7, 0)))
                .hasSize(5)
                .containsOnly(0.0);
        for (int pass = 1; pass <= 2; pass++) {
            assertThat(second.map(block ->
                            block.memo(AtomicInteger.class, AtomicInteger::new).incrementAndGet()))
                    .containsOnly(pass);
        }
        assertThatThrownBy(() ->
                        second.map(block -> raw.store().get(4 - block.index()).rows()))
                .hasMessageContaining("only the rows that it is given");
    }

    @Test
    void executorsLetGoOfRowsThatAreDroppedOrHaveMoved() {
        Dataset raw = on(driver, pieces(2000, 2000, 2000));
        for (int run = 0; run < 5; run++) {
            cluster.rotate();
            assertThat(raw.derived(raw.columns(), block -> block).rows()).isEqualTo(6000);
        }
        assertThat(cluster.partitionsHeld()).isEqualTo(2 * 3);
        assertThat(raw.rows()).isEqualTo(6000);
    }

    @Test
    void largeStatisticsComeAFewAtATime() {
        int[] lengths = new int[40];
        Arrays.fill(lengths, Block.ROWS);
        Dataset data = on(driver, pieces(lengths));
        cluster.widestWave = 0;
        assertThat(data.sum(1 << 19, (sums, block) -> sums[9]++)[9]).isEqualTo(40);
        assertThat(cluster.widestWave).isBetween(2, 32);
    }

    @Test
    void manySmallFilesShareAFewPartitions() {
        int[] lengths = new int[300];
        Arrays.fill(lengths, 100);
        Store store = new Driver(cluster, 1, null).read(pieces(lengths));
        assertThat(store.parts(() -> List::size)).hasSize(8);
        assertThat(store.rows()).isEqualTo(30_000);
    }

    @Test
    void theEarliestFailureArrivesAsItWasThrown() {
        Dataset data = on(driver, pieces(2000, 2000, 2000, 2000));
        assertThatThrownBy(() -> data.map(block -> {
                    if (block.index() >= 3) {
                        throw new InputException("block " + block.index(), "is bad");
                    }
                    return 0;
                }))
                .isInstanceOf(InputException.class)
                .hasMessage("block 3: is bad");
        assertThatThrownBy(() -> data.map(block -> {
                    throw new StageException(new PartitionLayout(new long[0]), "gave NaN");
                }))
                .isInstanceOfSatisfying(
                        StageException.class, e -> assertThat(e.stage()).isEqualTo(PartitionLayout.class));
    }

    private static final AtomicInteger OPENED = new AtomicInteger();

    @Test
    void aFileThatOnlyTheDriverSeesIsExplained() {
        OPENED.set(0);
        Path file = Path.of("data", "rows.csv");
        assertThatThrownBy(() -> driver.read(() -> {
                    if (OPENED.getAndIncrement() > 0) {
                        throw new InputException(file.toString(), "does not exist");
                    }
                    return pieces(10).make();
                }))
                .hasMessageStartingWith(file + ": an executor cannot read this")
                .hasMessageContaining("shared file system");
    }

    /** The first rows, and then with other numbers, other signs, other weights and other ids. */
    private static Block version(int version) {
        Block rows = rows(0, 10);
        return switch (version) {
            case 0 -> rows;
            case 1 -> rows(1, 11);
            case 2 ->
                Block.of(0, 10, 2, Arrays.stream(rows.doubles()).map(x -> -x).toArray())
                        .withWeights(rows.weights())
                        .withTexts(rows.texts());
            case 3 -> rows.withWeights(rows(1, 11).weights());
            default -> rows.withTexts(rows(1, 11).texts());
        };
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void aFileThatChangesDuringARunIsNoticed(int change) {
        OPENED.set(0);
        Dataset data = on(driver, () -> (runner, runs) -> runs.accept(version(OPENED.get())));
        OPENED.set(change);
        cluster.lose(0);
        assertThatThrownBy(() -> blocks(data))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("had changed");
    }
}
