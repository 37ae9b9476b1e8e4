package fmc.data.transform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Runner;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LogicleTest {
    /** Gating-ML 2.0's own form, a·e^(by) − c·e^(−dy) − f on a scale of 0 to 1, reflected about the data's zero. */
    private static double biexponential(double y, double t, double width, double m, double extra) {
        double w = width / (m + extra);
        double x1 = extra / (m + extra) + w;
        double b = (m + extra) * Math.log(10);
        double low = 0;
        double d = b;
        for (int step = 0; step < 200; step++) {
            double middle = (low + d) / 2;
            if (2 * Math.log(middle / b) + w * (b + middle) < 0) {
                low = middle;
            } else {
                d = middle;
            }
        }
        double ca = Math.exp((x1 + w) * (b + d));
        double fa = Math.exp(b * x1) - ca * Math.exp(-d * x1);
        double a = t / (Math.exp(b) - fa - ca * Math.exp(-d));
        double above = x1 + Math.abs(y - x1);
        return Math.signum(y - x1) * a * (Math.exp(b * above) - ca * Math.exp(-d * above) - fa);
    }

    @ParameterizedTest
    @CsvSource({"262144,0.5,4.5,0", "1000,1,4,0", "1000,1,4,1", "4194304,0,6,0", "262144,2.25,4.5,0"})
    void itInvertsTheStandardsFunction(double top, double width, double decades, double extra) {
        LogicleScale scale = new LogicleScale(top, width, decades, extra);

        for (double y = -1; y < 3; y += 0.0013) {
            double x = biexponential(y, top, width, decades, extra);
            assertThat(scale.forward(x)).isCloseTo(decades * y, within(2e-8));
            assertThat(scale.back(decades * y)).isCloseTo(x, within(1e-9 * (1 + Math.abs(x))));
        }
        assertThat(scale.forward(Double.NaN)).isNaN();
    }

    @Test
    void theTopIsSharedAndEachWidthFollowsItsColumnsNegativeValues() {
        Matrix rows = Matrix.byRow(4000, r -> new double[] {r - 2000, 25.0 * r + 25});
        Dataset data = new Dataset(List.of("a", "b"), Block.split(rows, null), Runner.serial());

        Map<String, Matrix> fitted =
                new Logicle(null, null, 4.5, 0, null).fit(data).numbers();

        assertThat(fitted.get("top").values()).containsExactly(100_000, 100_000);
        assertThat(fitted.get("width").values())
                .containsExactly(new double[] {(4.5 - Math.log10(100_000 / 1900.0)) / 2, 0}, within(1e-3));
    }
}
