package fmc.compute.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import fmc.api.Matrix;
import fmc.api.data.Runner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PolarFactorTest {
    @ParameterizedTest
    @ValueSource(doubles = {0, 1e-5, 1, 1e9})
    void itUndoesAStretchWhateverTheGuess(double least) {
        Matrix turn = Matrix.of(new double[] {0.6, -0.8, 0}, new double[] {0, 0, 1}, new double[] {0.8, 0.6, 0});
        Matrix stretch = Matrix.of(new double[] {5, 2, 0}, new double[] {2, 1, 0}, new double[] {0, 0, 1e-5});
        assertThat(PolarFactor.of(MatrixProducts.of(turn, stretch), least, Runner.serial())
                        .orElseThrow()
                        .values())
                .containsExactly(turn.values(), within(1e-9));
    }

    @Test
    void aSingularMatrixHasNone() {
        assertThat(PolarFactor.of(new Matrix(2, 2), 1, Runner.serial())).isEmpty();
        assertThat(PolarFactor.of(new Matrix(2, 2, new double[] {1, 0, 0, 0}), 1, Runner.serial()))
                .isEmpty();
    }
}
