package fmc.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.chain.Channel;
import fmc.api.chain.ChannelKernel;
import fmc.api.chain.Lattice;
import java.util.List;
import org.junit.jupiter.api.Test;

class KernelsTest {
    private static final Lattice FOUR = () -> 4;

    /** P(j|k) for one code, by multiplying the factors out. */
    private static double[] row(ChannelKernel kernel, int code) {
        double[] masses = new double[FOUR.size()];
        masses[code] = 1;
        for (Channel channel : kernel.factors(FOUR)) {
            double[] next = new double[channel.outputs()];
            for (int input = 0; input < masses.length; input++) {
                double mass = masses[input];
                channel.rows().list(input, (output, probability) -> next[output] += mass * probability);
            }
            masses = next;
        }
        return masses;
    }

    @Test
    void channelsFollowTheirFormulae() {
        assertThat(row(new BinarySymmetric(0.1), 1))
                .containsExactly(new double[] {0.09, 0.81, 0.01, 0.09}, within(1e-15));
        assertThat(row(new Symmetric(0.3), 2)).containsExactly(new double[] {0.1, 0.1, 0.7, 0.1}, within(1e-15));
        assertThat(row(new Symmetric(0.9), 2)).containsExactly(new double[] {0.3, 0.3, 0.1, 0.3}, within(1e-15));
        assertThat(row(new Erasure(0.2), 0)).containsExactly(0.8, 0, 0, 0, 0.2);
    }

    @Test
    void neighbourhoodsTakeTheSquaredDistance() {
        assertThat(new Gaussian(2).weight(4)).isCloseTo(Math.exp(-0.5), within(1e-15));
        assertThat(new Triangle(4).weight(9)).isEqualTo(0.25);
        assertThat(new Epanechnikov(4).weight(4)).isEqualTo(0.75);
        assertThat(new Bubble(2).weight(4)).isEqualTo(1);
        assertThat(List.of(new Triangle(2), new Epanechnikov(2), new Bubble(2)))
                .allSatisfy(kernel -> assertThat(kernel.weight(5)).isZero());
    }

    @Test
    void aChannelRefusesCodesThatItCannotCarry() {
        assertThatThrownBy(() -> new BinarySymmetric(0.1).factors(() -> 6))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("use 4 or 8");
        assertThatThrownBy(() -> row(new MatrixKernel(Matrix.of(new double[] {0.5, 0.5}), null), 0))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("1 rows for 4 codes");
    }
}
