package fmc.compute.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Runner;
import fmc.compute.search.boxes.BoxPlanner;
import fmc.compute.search.common.AugmentedCodes;
import fmc.compute.search.common.BlockStates;
import fmc.compute.search.common.Float32Frame;
import fmc.compute.search.common.SearchPlan;
import fmc.compute.search.provider.SearchDevice;
import fmc.compute.search.provider.SearchMethod;
import fmc.compute.search.provider.SearchProvider;
import fmc.compute.search.provider.Winners;
import fmc.compute.simd.Arithmetic;
import fmc.compute.stats.BiasedCodebook;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Methods that take many blocks at a time: the boxes of narrow rows, and an engine's own provider. */
class ManyBlocksTest {
    private static final Arithmetic PLAIN = WideSearchTest.LOOPS.get(0);

    @ParameterizedTest
    @MethodSource("fmc.compute.search.SearchTest#kinds")
    void boxesGiveTheWinnersOfFloat64(String kind) {
        Random random = new Random(kind.hashCode());
        SearchTest.Values values = SearchTest.KINDS.get(kind);
        for (int width = 1; width <= BoxPlanner.NARROW; width++) {
            List<Block> blocks = Block.split(
                    SearchTest.matrix(
                            5000 + width, width, r -> r.nextInt(99) == 0 ? Double.NaN : values.next(r), random),
                    null);
            Float32Frame frame = Float32Frame.of(blocks.get(0));
            BlockStates states = new BlockStates(bytes -> true);
            for (int variant = 0; variant < 4; variant++) {
                int size = new int[] {1, 7, 40, 130}[variant];
                double bias = variant % 2 * Math.pow(1e7, random.nextInt(4) - 1) / (frame.scale * frame.scale);
                BiasedCodebook targets = new BiasedCodebook(
                        SearchTest.matrix(size, width, r -> WideSearchTest.ordinary(values, r), random),
                        SearchTest.matrix(
                                size,
                                width,
                                r -> bias + Math.min(bias, 0.1 / (frame.scale * frame.scale)) * r.nextDouble(),
                                random));
                Arithmetic arithmetic = WideSearchTest.LOOPS.get(variant % 3);
                SearchPlan never = new SearchPlan(
                        some -> assertThat(some).as("left to the rival").isEmpty(), 1e9);
                List<Winners> found = blocks.stream()
                        .map(block -> new Winners(block, targets, arithmetic, false))
                        .toList();
                new BoxPlanner(blocks.get(0), 1 << 20, states)
                        .plan(new AugmentedCodes(targets, frame), never, arithmetic)
                        .search(found);
                found.forEach(winners -> SearchTest.assertExact(winners, targets));
            }
        }
    }

    /** An engine whose provider rules nothing out, and notes what it is asked. */
    private static final class Engine implements Runner, SearchDevice, SearchProvider {
        final Queue<List<Integer>> asked = new ConcurrentLinkedQueue<>();
        int opened;
        int failAt = -1;

        @Override
        public <T> void inOrder(int count, IntFunction<T> task, Consumer<T> results) {
            IntStream.range(0, count).parallel().mapToObj(task).forEachOrdered(results);
        }

        @Override
        public String deviceName() {
            return "none";
        }

        @Override
        public long searches() {
            return asked.size();
        }

        @Override
        public SearchProvider open(Dataset rows) {
            opened++;
            return this;
        }

        @Override
        public SearchMethod plan(BiasedCodebook targets, Arithmetic arithmetic) {
            return new SearchMethod() {
                @Override
                public void search(List<Winners> blocks) {
                    asked.add(blocks.stream()
                            .map(winners -> winners.block.index())
                            .toList());
                    for (Winners winners : blocks) {
                        if (winners.block.index() == failAt) {
                            throw new IllegalStateException("the device failed");
                        }
                        IntStream.range(0, winners.first.length).forEach(winners::amongAll);
                    }
                }

                @Override
                public int blocksAtOnce(boolean both) {
                    return 4;
                }
            };
        }

        @Override
        public void close() {}
    }

    private final Engine engine = new Engine();
    private final Random random = new Random(1);
    private final Dataset data = new Dataset(
            List.of("x", "y"), Block.split(SearchTest.matrix(10_000, 2, Random::nextGaussian, random), null), engine);
    private final BiasedCodebook targets = new BiasedCodebook(SearchTest.matrix(9, 2, Random::nextGaussian, random));

    @Test
    void aRunOpensAnEnginesProviderOnceAndGivesItEachStretchOnce() {
        try (SearchSession session = new SearchSession()) {
            for (int epoch = 0; epoch < 3; epoch++) {
                engine.asked.clear();
                WinnerSearch search = new WinnerSearch(targets, data.with(SearchSession.class, session), PLAIN);
                List<int[][]> found = data.map(search::twoBest);
                data.blocks().forEach(block -> SearchTest.assertExact(found.get(block.index()), block, targets));
                assertThat(data.map(search::winners).get(9)).isEqualTo(found.get(9)[0]);
                assertThat(engine.asked)
                        .containsExactlyInAnyOrder(List.of(0, 1, 2, 3), List.of(4, 5, 6, 7), List.of(8, 9));
            }
        }
        assertThat(engine.opened).isOne();
    }

    @Test
    void aBlockFromElsewhereComesAlone() {
        Block other = SearchTest.block(SearchTest.matrix(5, 2, Random::nextGaussian, random), false);
        SearchTest.assertExact(new WinnerSearch(targets, data, PLAIN).twoBest(other), other, targets);
        assertThat(engine.asked).containsExactly(List.of(0));
    }

    @Test
    void aProvidersFailureEndsThePass() {
        engine.failAt = 5;
        WinnerSearch search = new WinnerSearch(targets, data, PLAIN);
        assertThatThrownBy(() -> data.map(search::winners)).hasMessageContaining("the device failed");
    }
}
