package fmc.compute.simd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import fmc.api.Matrix;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class Float32ProductTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 17, 64, 131, 2100})
    void vectorsGiveThePlainLoopsBitsAndBothAreRight(int width) {
        Random random = new Random(width);
        Matrix vectors =
                new Matrix(70, width, random.doubles(70L * width, -1, 1).toArray());
        double[] constants = random.doubles(70).toArray();
        float[] rows = new float[11 * width];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = random.nextFloat();
        }
        Float32Product product = new Float32Product(vectors, constants);
        float[] plain = product.room(8);
        float[] quick = product.room(8);
        product.multiply(rows, 3, 11, plain, new ScalarArithmetic());
        product.multiply(rows, 3, 11, quick, Simd.best());
        assertThat(Arrays.copyOf(quick, 8 * product.stride())).isEqualTo(Arrays.copyOf(plain, 8 * product.stride()));
        for (int i = 0; i < 8 * 70; i++) {
            double sum = constants[i % 70];
            for (int c = 0; c < width; c++) {
                sum += rows[(3 + i / 70) * width + c] * vectors.get(i % 70, c);
            }
            assertThat((double) plain[i / 70 * product.stride() + i % 70]).isCloseTo(sum, within(1e-4));
        }
    }
}
