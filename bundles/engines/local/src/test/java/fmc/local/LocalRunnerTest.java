package fmc.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fmc.api.InputException;
import fmc.api.data.Block;
import fmc.api.data.Runner;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LocalRunnerTest {
    @Test
    void resultsArriveInOrder() {
        try (Runner runner = new LocalRunner(4)) {
            assertThat(runner.map(5000, i -> runner.map(2, j -> i + j).get(1)))
                    .isEqualTo(IntStream.rangeClosed(1, 5000).boxed().toList());
        }
    }

    @Test
    void theEarliestFailureIsThrown() {
        try (Runner runner = new LocalRunner(4)) {
            for (int repeat = 0; repeat < 50; repeat++) {
                assertThatThrownBy(() -> runner.map(500, i -> {
                            if (i >= 77) {
                                throw new InputException("task " + i);
                            }
                            return i;
                        }))
                        .hasMessage("task 77");
            }
        }
    }

    @Test
    void aTaskWithNoResultFailsInsteadOfWaiting() {
        try (Runner runner = new LocalRunner(4)) {
            assertThatThrownBy(() -> runner.map(100, i -> i == 3 ? null : i)).hasMessageContaining("no result");
        }
    }

    @Test
    void workGoesOnAfterClosing() {
        Runner runner = new LocalRunner(4);
        runner.close();
        assertThat(runner.map(3, i -> i)).containsExactly(0, 1, 2);
    }

    @Test
    void fewWideBlocksAreInHandAtOnce() {
        int width = 4096;
        float[] values = new float[Block.ROWS * width];
        AtomicInteger inHand = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        try (Runner runner = new LocalRunner(4, 256 << 20)) {
            runner.keep((threads, runs) -> threads.inOrder(
                    8,
                    b -> {
                        most.accumulateAndGet(inHand.incrementAndGet(), Math::max);
                        return Block.of(0, Block.ROWS, width, values);
                    },
                    runs.andThen(block -> inHand.decrementAndGet())));
        }
        assertThat(most.get()).isLessThanOrEqualTo(2);
    }
}
