package fmc.compute.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import fmc.api.Matrix;
import fmc.api.StageException;
import fmc.api.chain.Kernel;
import fmc.api.chain.Lattice;
import fmc.api.chain.RadialKernel;
import fmc.api.data.Runner;
import fmc.compute.linalg.MatrixProducts;
import fmc.compute.stats.BiasedCodebook;
import fmc.kernels.BinarySymmetric;
import fmc.kernels.Bubble;
import fmc.kernels.Epanechnikov;
import fmc.kernels.Gaussian;
import fmc.kernels.Triangle;
import fmc.lattices.CodeSet;
import fmc.lattices.Grid;
import fmc.lattices.Hex;
import fmc.local.LocalRunner;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Kernels as operators against their formulae. */
class KernelOperatorsTest {
    private static final Runner RUNNER = new LocalRunner(2);

    private static Lattice grid(Integer... shape) {
        return new Grid(List.of(shape), List.of(false));
    }

    static Stream<Lattice> lattices() {
        return Stream.of(
                grid(7),
                grid(2, 5),
                grid(3, 2, 4),
                grid(1, 1),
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
            TransitionOperator operator = KernelOperators.of(kernel, lattice);
            for (int k = 0; k < lattice.size(); k++) {
                int code = k;
                double[] weights = IntStream.range(0, lattice.size())
                        .mapToDouble(j -> formula.applyAsDouble(Math.sqrt(lattice.squaredDistance(code, j))))
                        .toArray();
                double total = Arrays.stream(weights).sum();
                assertThat(operator.row(k))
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
                grid(9, 11, 7));
    }

    @ParameterizedTest
    @MethodSource("largeLattices")
    void threadsApplyAKernelAsItsMatrixWould(Lattice lattice) {
        Matrix values = new Matrix(
                lattice.size(),
                19,
                new Random(1).doubles(19L * lattice.size(), -3, 3).toArray());
        Matrix dense = new Matrix(lattice.size(), lattice.size());
        for (int k = 0; k < lattice.size(); k++) {
            double[] weights = new double[lattice.size()];
            int code = k;
            Arrays.setAll(weights, j -> Math.exp(-lattice.squaredDistance(code, j) / 18));
            double total = Arrays.stream(weights).sum();
            dense.setRow(k, Arrays.stream(weights).map(weight -> weight / total).toArray());
        }
        TransitionOperator operator = KernelOperators.of(new Gaussian(3), lattice);
        Matrix pushed = operator.push(values, RUNNER);
        assertThat(pushed).isEqualTo(operator.push(values));
        assertThat(pushed.values())
                .containsExactly(MatrixProducts.of(dense.transpose(), values).values(), within(1e-13));
        assertThat(operator.moments(new BiasedCodebook(values), RUNNER).means().values())
                .containsExactly(MatrixProducts.of(dense, values).values(), within(1e-13));
    }

    @Test
    void aBubbleOfOneStepReachesSixHexagons() {
        Lattice hex = new Hex(List.of(10, 10), List.of(false));
        assertThat(Arrays.stream(KernelOperators.of(new Bubble(1), hex).row(55))
                        .filter(p -> p > 0)
                        .count())
                .isEqualTo(7);
    }

    @Test
    void aChannelsFactorsActInTurn() {
        assertThat(KernelOperators.of(new BinarySymmetric(0.1), new CodeSet(4)).row(1))
                .containsExactly(new double[] {0.09, 0.81, 0.01, 0.09}, within(1e-15));
    }

    @Test
    void biasesKeepFineStructureFarFromZero() {
        Matrix codebook = new Matrix(5, 1, new double[] {-1e9, -1e9, 1e9 - 0.0009765625, 1e9, 1e9 + 0.0009765625});
        BiasedCodebook targets =
                KernelOperators.of(new Bubble(1), grid(5)).moments(new BiasedCodebook(codebook), RUNNER);
        assertThat(targets.bias(3)).isCloseTo(2 * 0.0009765625 * 0.0009765625 / 3, withinPercentage(1e-4));
    }

    @Test
    void aKernelThatGivesNanIsNamed() {
        RadialKernel broken = squared -> squared > 0 ? Double.NaN : 1;
        assertThatThrownBy(() -> KernelOperators.of(broken, grid(3)))
                .isInstanceOfSatisfying(
                        StageException.class, e -> assertThat(e.stage()).isEqualTo(broken.getClass()));
    }
}
