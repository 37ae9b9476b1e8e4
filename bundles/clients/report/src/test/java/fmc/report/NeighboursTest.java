package fmc.report;

import static org.assertj.core.api.Assertions.assertThat;

import fmc.api.Matrix;
import fmc.api.chain.Axis;
import fmc.api.chain.Lattice;
import fmc.api.chain.RegularLattice;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class NeighboursTest {
    private record Box(List<Axis> axes, boolean staggered) implements RegularLattice {}

    private static Box hex(int rows, int columns, boolean wraps) {
        return new Box(List.of(new Axis("row", rows, 0.75, wraps), new Axis("column", columns, 1, wraps)), true);
    }

    private static Box grid(boolean wraps, int... sizes) {
        return new Box(
                Arrays.stream(sizes)
                        .mapToObj(size -> new Axis("axis", size, 1, wraps))
                        .toList(),
                false);
    }

    static Stream<Lattice> lattices() {
        return Stream.of(
                hex(2, 5, false),
                hex(5, 2, false),
                hex(4, 3, true),
                hex(2, 2, true),
                grid(false, 7),
                grid(true, 7),
                grid(true, 1, 2, 3),
                grid(false, 3, 4, 2));
    }

    @ParameterizedTest
    @MethodSource("lattices")
    void findsWhatTryingEveryPairFinds(Lattice lattice) {
        int size = lattice.size();
        int[] pairs = Neighbours.pairs(lattice);
        assertThat(IntStream.range(0, pairs.length / 2)
                        .map(p -> pairs[2 * p] * size + pairs[2 * p + 1])
                        .sorted()
                        .toArray())
                .isEqualTo(IntStream.range(0, size * size)
                        .filter(p -> p / size < p % size && lattice.adjacent(p / size, p % size))
                        .toArray());
    }

    @Test
    void aMeshHasNoDiagonals() {
        assertThat(Neighbours.mesh(hex(10, 10, false))).hasSize(2 * 261);
        assertThat(Neighbours.mesh(grid(false, 3, 4))).hasSize(2 * (3 * 3 + 2 * 4));
    }

    @Test
    void theUMatrixIsTheMeanDistanceToNeighbours() {
        Matrix vectors = Matrix.of(new double[] {0, 0}, new double[] {3, 4}, new double[] {3, 5});
        assertThat(BranchViews.uMatrix(vectors, Neighbours.pairs(grid(false, 3))))
                .containsExactly(5, 3, 1);
    }
}
