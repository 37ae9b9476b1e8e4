package fmc.local;

import static org.assertj.core.api.Assertions.assertThat;

import fmc.api.data.Block;
import fmc.api.data.Residence;
import fmc.api.data.Store;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BlockFileTest {
    private static Block block(int index, int rows) {
        Random random = new Random(index);
        int width = 100;
        Block block = index % 2 == 0
                ? Block.of(0, rows, width, new float[rows * width])
                        .withValues(width, random.doubles((long) rows * width).toArray())
                : Block.of(0, rows, width, random.doubles((long) rows * width).toArray());
        return block.withWeights(index % 3 == 0 ? null : random.doubles(rows).toArray())
                .withTexts(Map.of(
                        "id",
                                IntStream.range(0, rows)
                                        .mapToObj(r -> "é,\"" + index + "\n" + r)
                                        .toArray(String[]::new),
                        "label",
                                IntStream.range(0, rows)
                                        .mapToObj(r -> "x".repeat(r % 3))
                                        .toArray(String[]::new)));
    }

    @Test
    void blocksComeBackAsTheyWent() {
        List<Block> blocks = IntStream.range(0, 20)
                .mapToObj(b -> block(b, b < 19 ? Block.ROWS : 5))
                .toList();
        try (LocalRunner cramped = new LocalRunner(2, 0)) {
            Store store = cramped.keep((runner, runs) -> blocks.forEach(runs));
            assertThat(store.residence()).isEqualTo(Residence.DISK);
            assertThat(store.rows()).isEqualTo(19 * Block.ROWS + 5);
            for (int b = 0; b < blocks.size(); b++) {
                Block back = store.get(b);
                assertThat(back.index()).isEqualTo(b);
                assertThat(back.floats()).isEqualTo(blocks.get(b).floats());
                assertThat(back.doubles()).isEqualTo(blocks.get(b).doubles());
                assertThat(back.weights()).isEqualTo(blocks.get(b).weights());
                assertThat(back.texts())
                        .containsExactlyInAnyOrderEntriesOf(blocks.get(b).texts());
            }
        }
    }

    @Test
    void rowsThatFitStayInMemory() {
        try (LocalRunner roomy = new LocalRunner(2, 1L << 40)) {
            assertThat(roomy.keep((runner, runs) ->
                                    IntStream.range(0, 20).forEach(b -> runs.accept(block(b, Block.ROWS))))
                            .residence())
                    .isEqualTo(Residence.MEMORY);
        }
    }

    @Test
    void whatIsDerivedNeedsNothingOfItsParentsFile() {
        Store small;
        try (LocalRunner cramped = new LocalRunner(2, 0)) {
            Store store = cramped.keep((runner, runs) ->
                    IntStream.range(0, 20).forEach(b -> runs.accept(block(b, Block.ROWS))));
            small = store.derived(block -> block.select(new int[] {0}));
        }
        assertThat(small.residence()).isEqualTo(Residence.MEMORY);
        assertThat(small.get(7).texts())
                .containsExactlyInAnyOrderEntriesOf(block(7, Block.ROWS).texts());
    }
}
