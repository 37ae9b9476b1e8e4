package fmc.compute.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fmc.api.InputException;
import fmc.api.data.Runner;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ThreadsTest {
    @Test
    void resultsArriveInOrder() {
        try (Runner runner = new Threads(4)) {
            assertThat(runner.map(5000, i -> runner.map(2, j -> i + j).get(1)))
                    .isEqualTo(IntStream.rangeClosed(1, 5000).boxed().toList());
        }
    }

    @Test
    void theEarliestFailureIsThrown() {
        try (Runner runner = new Threads(4)) {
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
}
