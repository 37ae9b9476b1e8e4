package fmc.formats.sparse;

import static org.assertj.core.api.Assertions.assertThat;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Runner;
import fmc.contracts.memory.MemoryBudget;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ScatteredEntriesTest {
    @Test
    void entriesThatDoNotFitAreSortedInSeveralPasses() {
        int[] passes = {0};
        List<Block> blocks = new ArrayList<>();
        new ScatteredEntries("test", 5000, 3, 10_000, false)
                .feed(
                        sink -> {
                            passes[0]++;
                            for (int i = 9999; i >= 0; i--) {
                                sink.add(i % 5000, i / 5000 * 2, i + 1);
                            }
                        },
                        new MemoryBudget(400_000))
                .readBlocks(0, Runner.serial(), blocks::add);
        assertThat(passes[0]).isEqualTo(3);
        Dataset rows = new Dataset(List.of("a", "b", "c"), blocks, Runner.serial());
        assertThat(rows.rows()).isEqualTo(5000);
        IntStream.range(0, 5000).forEach(r -> assertThat(rows.row(r)).containsExactly(r + 1, 0, r + 5001));
    }
}
