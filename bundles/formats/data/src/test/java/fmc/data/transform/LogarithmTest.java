package fmc.data.transform;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class LogarithmTest {
    private static double ulps(double found, double expected) {
        return Math.abs(found - expected) / Math.ulp(expected);
    }

    @Test
    void agreesWithStrictMathAtEveryScaleAndNearOne() {
        SplittableRandom random = new SplittableRandom(1);
        double worst = 0;
        for (int trial = 0; trial < 200_000; trial++) {
            double any = Math.scalb(1 + random.nextDouble(), random.nextInt(-1070, 1023));
            double near = 1 + Math.scalb(random.nextDouble(-1, 1), -random.nextInt(50));
            double z = Math.scalb(1 + random.nextDouble(), random.nextInt(-60, 60));
            worst = Math.max(worst, ulps(Logarithm.of(any), StrictMath.log(any)));
            worst = Math.max(worst, ulps(Logarithm.of(near), StrictMath.log(near)));
            worst = Math.max(worst, ulps(Logarithm.asinh(z), StrictMath.log1p(z + z * z / (1 + Math.sqrt(1 + z * z)))));
        }
        assertThat(worst).isLessThanOrEqualTo(4);
        assertThat(Logarithm.of(1)).isZero();
        assertThat(Logarithm.asinh(0)).isZero();
        assertThat(Logarithm.asinh(Double.NaN)).isNaN();
    }
}
