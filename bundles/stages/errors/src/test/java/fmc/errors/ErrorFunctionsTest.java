package fmc.errors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import fmc.api.chain.BregmanError;
import java.util.List;
import org.junit.jupiter.api.Test;

class ErrorFunctionsTest {
    private static final double[] X = {3, 4};
    private static final double[] W = {12, 5};

    @Test
    void errorsFollowTheirFormulae() {
        assertThat(new Euclidean().between(X, W)).isEqualTo(82);
        assertThat(new Manhattan().between(X, W)).isEqualTo(10);
        assertThat(new Cosine().between(X, W)).isCloseTo(1 - 56.0 / 65, within(1e-15));
        assertThat(new KullbackLeibler().between(X, W))
                .isCloseTo(3 * Math.log(0.25) + 4 * Math.log(0.8) + 10, within(1e-14));
        assertThat(new ItakuraSaito().between(X, W)).isCloseTo(0.25 + 0.8 - Math.log(0.25 * 0.8) - 2, within(1e-14));
    }

    @Test
    void aBregmanErrorAgreesWithItsPotential() {
        for (BregmanError error : List.of(new Euclidean(), new KullbackLeibler(), new ItakuraSaito())) {
            assertThat(error.inColumn(3, 7))
                    .isCloseTo(error.potential(3) - error.potential(7) - error.slope(7) * (3 - 7), within(1e-14));
        }
    }

    @Test
    void theMedianIsWeightedAndLeavesOutGaps() {
        double[][] rows = {{9, Double.NaN, Double.NaN}, {1, 2, Double.NaN}, {5, 4, Double.NaN}};
        assertThat(new Manhattan().centroid(rows, new double[] {3, 1, 1})).isEqualTo(new double[] {9, 3, Double.NaN});
    }

    @Test
    void eachErrorStatesItsDomain() {
        assertThat(new KullbackLeibler().objection(new double[] {0, 1})).isEmpty();
        assertThat(new KullbackLeibler().objection(new double[] {-1, 1})).isPresent();
        assertThat(new ItakuraSaito().objection(new double[] {0, 1})).isPresent();
        assertThat(new Cosine().objection(new double[] {0, 0})).isPresent();
    }
}
