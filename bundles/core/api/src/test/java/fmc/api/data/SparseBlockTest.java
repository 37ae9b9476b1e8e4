package fmc.api.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fmc.api.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A sparse block answers every question as its dense twin does. */
class SparseBlockTest {
    private static final Block DENSE = Block.of(7, 3, 4, new float[] {0, 1.5f, 0, -2, 0, 0, 0, 0, 3, 0, 4, 0})
            .withWeights(new double[] {1, 2, 3})
            .withTexts(Map.of("id", new String[] {"a", "b", "c"}));

    private static void assertSame(Block sparse, Block dense) {
        assertThat(sparse.sparse()).isNotNull();
        assertThat(sparse.floats()).isEqualTo(dense.floats());
        assertThat(sparse.doubles()).isNull();
        assertThat(sparse.first()).isEqualTo(dense.first());
        assertThat(sparse.weights()).isEqualTo(dense.weights());
        assertThat(sparse.texts().get("id")).isEqualTo(dense.texts().get("id"));
        for (int r = 0; r < dense.rows(); r++) {
            assertThat(sparse.row(r)).isEqualTo(dense.row(r));
            assertThat(sparse.get(r, 1)).isEqualTo(dense.get(r, 1));
        }
    }

    @Test
    void choosingRowsAndColumnsKeepsItSparse() {
        Block sparse = DENSE.toSparse();
        assertThat(sparse.sparse().size()).isEqualTo(4);
        assertSame(sparse, DENSE);
        assertSame(sparse.pick(new int[] {2, 0, 1, 2}), DENSE.pick(new int[] {2, 0, 1, 2}));
        assertSame(sparse.select(new int[] {3, 0, 3, 1}), DENSE.select(new int[] {3, 0, 3, 1}));
        assertThat(Block.of(0, sparse.sparse().transpose()).floats())
                .containsExactly(0, 0, 3, 1.5f, 0, 0, 0, 0, 4, -2, 0, 0);
    }

    @Test
    void runsOfAnyLengthBecomeSparseBlocks() {
        List<Block> blocks = new ArrayList<>();
        Feed feed = (runner, runs) -> IntStream.range(0, 400).forEach(i -> runs.accept(DENSE.toSparse()));
        feed.readBlocks(0, Runner.serial(), blocks::add);
        assertThat(blocks).extracting(block -> block.sparse().rows()).containsExactly(1024, 176);
        assertThat(blocks.get(1).row(1)).isEqualTo(DENSE.row(2));
        assertThat(blocks.get(1).weight(1)).isEqualTo(3);
    }

    @Test
    void entriesAreSortedAndAddedUp() {
        SparseMatrix.Builder rows = new SparseMatrix.Builder(5);
        rows.add(4, 1);
        rows.add(0, 2);
        rows.add(4, 0.5);
        rows.add(2, 0);
        rows.endRow();
        SparseMatrix built = rows.build(false);
        assertThat(built.columns()).containsExactly(0, 4);
        assertThat(built.doubles()).containsExactly(2, 1.5);
        assertThatThrownBy(() -> new SparseMatrix(4, built.starts(), built.columns(), null, built.doubles()))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void zerosThatCannotFitAreRefused() {
        Block wide = Block.of(0, new SparseMatrix(1 << 22, new int[Block.ROWS + 1], new int[0], new float[0], null));
        assertThatThrownBy(wide::floats).isInstanceOf(InputException.class).hasMessageContaining("fewer columns");
    }
}
