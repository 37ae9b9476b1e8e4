package fmc.optimiser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import fmc.api.Matrix;
import fmc.api.StageException;
import fmc.api.chain.Kernel;
import fmc.api.chain.Lattice;
import fmc.api.chain.RadialKernel;
import fmc.compute.channel.KernelOperators;
import fmc.compute.channel.TransitionOperator;
import fmc.compute.linalg.MatrixProducts;
import fmc.compute.stats.BiasedCodebook;
import fmc.kernels.BinarySymmetric;
import fmc.kernels.Bubble;
import fmc.kernels.Epanechnikov;
import fmc.kernels.Erasure;
import fmc.kernels.Gaussian;
import fmc.kernels.Symmetric;
import fmc.kernels.Triangle;
import fmc.lattices.CodeSet;
import fmc.lattices.Grid;
import fmc.lattices.Hex;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Kernels as operators against their formulae. */
class KernelsTest {
    static Stream<Lattice> lattices() {
        return Stream.of(
                Fixtures.grid(7),
                Fixtures.grid(2, 5),
                Fixtures.grid(3, 2, 4),
                Fixtures.grid(1, 1),
                new Grid(List.of(4, 5), List.of(true, false)),
                new Grid(List.of(3, 2), List.of(true)),
                new Hex(List.of(2, 5), List.of(false)),
                new Hex(List.of(5, 2), List.of(false)),
                new Hex(List.of(5, 1), List.of(false)),
                new Hex(List.of(6, 5), List.of(true)),
                new Hex(List.of(2, 4), List.of(true)),
                new Hex(List.of(3, 4), List.of(false, true)));
    }

    @ParameterizedTest
    @MethodSource("lattices")
    void neighbourhoodsFollowTheirFormulae(Lattice lattice) {
        Map<Kernel, DoubleUnaryOperator> formulae = Map.of(
                new Gaussian(1.3), d -> Math.exp(-d * d / (2 * 1.3 * 1.3)),
                new Gaussian(0.01), d -> d == 0 ? 1 : 0,
                new Bubble(1), d -> d <= 1 ? 1 : 0,
                new Bubble(2), d -> d <= 2 ? 1 : 0,
                new Triangle(2.5), d -> Math.max(0, 1 - d / 2.5),
                new Epanechnikov(2.5), d -> Math.max(0, 1 - d * d / 6.25));
        formulae.forEach((kernel, formula) -> {
            TransitionOperator chain = KernelOperators.of(kernel, lattice);
            for (int k = 0; k < lattice.size(); k++) {
                int code = k;
                double[] weights = IntStream.range(0, lattice.size())
                        .mapToDouble(j -> formula.applyAsDouble(Math.sqrt(lattice.squaredDistance(code, j))))
                        .toArray();
                double total = Arrays.stream(weights).sum();
                assertThat(chain.row(k))
                        .as("%s from %d", kernel, k)
                        .containsExactly(
                                Arrays.stream(weights).map(w -> w / total).toArray(), within(1e-14));
            }
        });
    }

    /** The second has an axis too long for a table. */
    static Stream<Lattice> largeLattices() {
        return Stream.of(
                new Hex(List.of(24, 31), List.of(true, false)),
                new Hex(List.of(2, 1030), List.of(false)),
                Fixtures.grid(9, 11, 7));
    }

    @ParameterizedTest
    @MethodSource("largeLattices")
    void threadsApplyAKernelAsItsMatrixWould(Lattice lattice) {
        Matrix values = Fixtures.gaussian(lattice.size(), 19, 1);
        Matrix dense = new Matrix(lattice.size(), lattice.size());
        for (int k = 0; k < lattice.size(); k++) {
            double[] weights = new double[lattice.size()];
            int code = k;
            Arrays.setAll(weights, j -> Math.exp(-lattice.squaredDistance(code, j) / 18));
            double total = Arrays.stream(weights).sum();
            dense.setRow(k, Arrays.stream(weights).map(weight -> weight / total).toArray());
        }
        TransitionOperator chain = KernelOperators.of(new Gaussian(3), lattice);
        Matrix pushed = chain.push(values, Fixtures.RUNNER);
        assertThat(pushed).isEqualTo(chain.push(values));
        assertThat(pushed.values())
                .containsExactly(MatrixProducts.of(dense.transpose(), values).values(), within(1e-13));
        assertThat(chain.moments(new BiasedCodebook(values), Fixtures.RUNNER)
                        .means()
                        .values())
                .containsExactly(MatrixProducts.of(dense, values).values(), within(1e-13));
    }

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
        assertThat(Arrays.stream(KernelOperators.of(new Bubble(1), hex).row(55))
                        .filter(p -> p > 0)
                        .count())
                .isEqualTo(7);
    }

    @Test
    void channelsFollowTheirFormulae() {
        Lattice four = new CodeSet(4);
        assertThat(KernelOperators.of(new BinarySymmetric(0.1), four).row(1))
                .containsExactly(new double[] {0.09, 0.81, 0.01, 0.09}, within(1e-15));
        assertThat(KernelOperators.of(new Symmetric(0.3), four).row(2))
                .containsExactly(new double[] {0.1, 0.1, 0.7, 0.1}, within(1e-15));
        assertThat(KernelOperators.of(new Symmetric(0.9), four).row(2))
                .containsExactly(new double[] {0.3, 0.3, 0.1, 0.3}, within(1e-15));
        assertThat(KernelOperators.of(new Erasure(0.2), four).row(0)).containsExactly(0.8, 0, 0, 0, 0.2);
    }

    @Test
    void biasesKeepFineStructureFarFromZero() {
        Matrix codebook = Fixtures.column(-1e9, -1e9, 1e9 - 0.0009765625, 1e9, 1e9 + 0.0009765625);
        BiasedCodebook targets = KernelOperators.of(new Bubble(1), Fixtures.grid(5))
                .moments(new BiasedCodebook(codebook), Fixtures.RUNNER);
        assertThat(targets.bias(3)).isCloseTo(2 * 0.0009765625 * 0.0009765625 / 3, withinPercentage(1e-4));
    }

    @Test
    void aKernelThatGivesNanIsNamed() {
        RadialKernel broken = squared -> squared > 0 ? Double.NaN : 1;
        assertThatThrownBy(() -> KernelOperators.of(broken, Fixtures.grid(3)))
                .isInstanceOfSatisfying(
                        StageException.class, e -> assertThat(e.stage()).isEqualTo(broken.getClass()));
    }
}
