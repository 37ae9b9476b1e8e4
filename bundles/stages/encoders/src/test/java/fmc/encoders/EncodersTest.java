package fmc.encoders;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.chain.CostEncoder;
import fmc.api.chain.ParametricEncoder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EncodersTest {
    private static double[] probabilities(CostEncoder encoder, double... costs) {
        double[] probabilities = new double[costs.length];
        encoder.encode(costs, probabilities);
        return probabilities;
    }

    @Test
    void aTieGoesToTheLowestCode() {
        assertThat(probabilities(new MinimumDistortion(), 2, 1, 1)).containsExactly(0, 1, 0);
        assertThat(probabilities(new Nearest(), 2, 1, 1)).containsExactly(0, 1, 0);
    }

    /** With β = log 3, a code that costs 1 more is a third as likely, however large both costs are. */
    @Test
    void softCodesFollowTheirCosts() {
        double beta = Math.log(3);
        for (CostEncoder encoder : List.of(new Soft(beta), new Sampled(beta), new Soft(null).at(1 / beta))) {
            assertThat(probabilities(encoder, 1e6 + 1, 1e6, 1e9))
                    .containsExactly(new double[] {0.25, 0.75, 0}, within(1e-15));
        }
        assertThat(new Soft(beta).freeEnergy(new double[] {2, 1}, new double[] {0.25, 0.75}))
                .isCloseTo(-2 / beta * Math.log((1.0 / 9 + 1.0 / 3) / 2), within(1e-14));
    }

    @Test
    void gradientsMatchFiniteDifferences() {
        Matrix weights = new Matrix(3, 3, new Random(1).doubles(9, -2, 2).toArray());
        double[] row = {0.7, -1.2};
        double[] slopes = {1, -2, 0.5};
        for (ParametricEncoder encoder : List.of(new Sigmoid(1), new Softplus(1))) {
            double[] probabilities = new double[3];
            encoder.encode(weights, row, probabilities);
            Matrix gradient = new Matrix(3, 3);
            encoder.addGradient(weights, row, probabilities, slopes, gradient);
            for (int i = 0; i < 9; i++) {
                double difference = 0;
                for (int sign : new int[] {-1, 1}) {
                    Matrix moved = weights.copy();
                    moved.values()[i] += sign * 1e-6;
                    encoder.encode(moved, row, probabilities);
                    difference += sign
                            * IntStream.range(0, 3)
                                    .mapToDouble(k -> slopes[k] * probabilities[k])
                                    .sum();
                }
                assertThat(gradient.values()[i]).isCloseTo(difference / 2e-6, within(1e-8));
            }
        }
    }

    @Test
    void aTableStartsAsProbabilitiesOfTheRightShape() {
        assertThat(new FreeTable(null, null).start(5, 3, new Random(1)).toRows())
                .hasDimensions(5, 3);
        for (double[] row : new FreeTable(null, null).start(5, 3, new Random(1)).toRows()) {
            assertThat(Arrays.stream(row).sum()).isCloseTo(1, within(1e-15));
        }
        assertThatThrownBy(() -> new FreeTable(Matrix.of(new double[] {0.5, 0.5}), null).start(5, 3, new Random(1)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("give 5 x 3");
    }
}
