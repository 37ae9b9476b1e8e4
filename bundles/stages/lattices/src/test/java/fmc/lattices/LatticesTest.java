package fmc.lattices;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fmc.api.InputException;
import fmc.api.chain.Lattice;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LatticesTest {
    @Test
    void hexagonsHaveSixNeighbours() {
        Lattice hex = new Hex(List.of(10, 10), List.of(false));
        int[] counts = IntStream.range(0, 100)
                .map(a -> (int) IntStream.range(0, 100)
                        .filter(b -> a != b && hex.adjacent(a, b))
                        .count())
                .toArray();
        assertThat(Arrays.stream(counts).sum()).isEqualTo(2 * 261);
        assertThat(IntStream.range(0, 100).filter(k -> !hex.onBorder(k)).map(k -> counts[k]))
                .hasSize(64)
                .containsOnly(6);
        assertThat(hex.position(13)).containsExactly(new double[] {Math.sqrt(3) / 2, 3.5}, within(1e-15));
    }

    @Test
    void aGridIsRowMajorAndWrapsTheShorterWay() {
        Lattice cylinder = new Grid(List.of(4, 5), List.of(false, true));
        assertThat(cylinder.position(13)).containsExactly(2, 3);
        assertThat(cylinder.squaredDistance(0, 19)).isEqualTo(3 * 3 + 1);
    }

    @Test
    void aContinuumMeasuresInTheUnitCube() {
        Lattice square = new Continuum(2, 4, 0.5, false);
        assertThat(square.size()).isEqualTo(16);
        assertThat(square.squaredDistance(0, 6)).isEqualTo(0.25 * 0.25 + 0.5 * 0.5);
    }

    @Test
    void impossibleShapesAreRefused() {
        assertThatThrownBy(() -> new Hex(List.of(3, 4), List.of(true)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("use 4 rows");
        assertThatThrownBy(() -> new Grid(List.of(65_536, 65_536), List.of(false)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("4,294,967,296 codes");
    }
}
