package fmc.optimiser;

import static org.assertj.core.api.Assertions.assertThat;

import fmc.api.Matrix;
import fmc.api.chain.ErrorFunction;
import fmc.api.chain.WinnerTakeAll;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.compute.channel.KernelOperators;
import fmc.errors.Cosine;
import fmc.errors.ItakuraSaito;
import fmc.errors.KullbackLeibler;
import fmc.kernels.Gaussian;
import fmc.optimiser.costs.CodeCosts;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Errors that are inner products go through the winner search, and must get what pricing every code gives. */
class FactorSearchTest {
    static Stream<Arguments> cases() {
        return Stream.of(new Cosine(), new KullbackLeibler(), new ItakuraSaito())
                .flatMap(error -> Stream.of(1.0, 1e-9, 1e12)
                        .flatMap(unit -> Stream.of(0.0, 1e7).map(offset -> Arguments.of(error, unit, offset))));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void winnersAreThoseOfBruteForce(ErrorFunction error, double unit, double offset) {
        Matrix rows = Fixtures.positive(3000, 5, 1);
        Arrays.setAll(rows.values(), i -> unit * (offset + rows.values()[i]) * (i == 7000 ? 1e6 : 1));
        // Every fifth code is a copy of the one before, and every code is a row.
        Matrix codebook = Matrix.of(IntStream.range(0, 144)
                .mapToObj(k -> rows.row(20 * (k % 5 == 4 ? k - 1 : k)))
                .toArray(double[][]::new));
        Dataset data = Fixtures.data(rows);
        CodeCosts measure =
                CodeCosts.of(error, KernelOperators.of(new Gaussian(0.7), Fixtures.grid(12, 12)), codebook, data);
        for (boolean throughKernels : new boolean[] {false, true}) {
            for (Block block : data.blocks()) {
                assertThat(measure.winners(block, throughKernels))
                        .isEqualTo(IntStream.range(0, block.rows())
                                .map(r -> WinnerTakeAll.winner(measure.costs(block.row(r), throughKernels)))
                                .toArray());
            }
        }
    }
}
