package fmc.model.labels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LabelAgreementTest {
    @Test
    void twoLabelsInOneClusterDoNotBothGetIt() {
        Map<String, double[]> overlaps =
                new TreeMap<>(Map.of("a", new double[] {3, 0}, "b", new double[] {1, 0}, "c", new double[] {0, 2}));
        LabelAgreement agreement = LabelAgreement.of(overlaps, 1, List.of());
        assertThat(agreement.matches())
                .containsExactly(
                        new LabelAgreement.Match("a", 3, 0, 0.75, 1, 6 / 7.0),
                        new LabelAgreement.Match("b", 1, -1, 0, 0, 0),
                        new LabelAgreement.Match("c", 2, 1, 1, 1, 1));
        // Of 15 pairs, 4 share a label, 7 share a cluster, and 4 share both.
        double chance = 4 * 7 / 15.0;
        assertThat(agreement.adjustedRandIndex()).isCloseTo((4 - chance) / (5.5 - chance), within(1e-12));
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "5, 5", "4, 7", "7, 4"})
    void noOtherMatchingGainsMore(int rows, int columns) {
        Random random = new Random(rows);
        for (int trial = 0; trial < 20; trial++) {
            double[][] gains = Stream.generate(
                            () -> random.ints(columns, 0, 6).asDoubleStream().toArray())
                    .limit(rows)
                    .toArray(double[][]::new);
            int[] chosen = BestMatching.of(gains);
            assertThat(Arrays.stream(chosen).filter(c -> c >= 0)).doesNotHaveDuplicates();
            assertThat(IntStream.range(0, rows)
                            .mapToDouble(r -> chosen[r] < 0 ? 0 : gains[r][chosen[r]])
                            .sum())
                    .isEqualTo(mostGain(gains, 0, 0));
        }
    }

    /** Tries every matching of the rows from one on. {@code taken} has a bit for each column in use. */
    private static double mostGain(double[][] gains, int row, int taken) {
        if (row == gains.length) {
            return 0;
        }
        double most = mostGain(gains, row + 1, taken);
        for (int c = 0; c < gains[row].length; c++) {
            if ((taken >> c & 1) == 0) {
                most = Math.max(most, gains[row][c] + mostGain(gains, row + 1, taken | 1 << c));
            }
        }
        return most;
    }
}
