package fmc.model.medians;

import static org.assertj.core.api.Assertions.assertThat;

import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.api.data.BlockFunction;
import fmc.api.data.Dataset;
import fmc.api.data.Runner;
import fmc.local.LocalRunner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GroupMediansTest {
    /** Whole weights are as good as repeats, so the plain median of the repeated values is the answer. */
    @ParameterizedTest
    @CsvSource({"1, 1", "2, 1", "7, 3", "5000, 4", "5000, 6000", "30000, 2", "70000, 3", "70000, 400"})
    void theyAreThoseOfASort(int rows, int groups) {
        Random random = new Random(rows + groups);
        Matrix values = new Matrix(rows, 5);
        for (int r = 0; r < rows; r++) {
            double z = random.nextGaussian();
            values.setRow(r, new double[] {
                z,
                Math.exp(40 * z),
                random.nextInt(3),
                z > 0 ? Double.NaN : 1e9 + z,
                Double.MIN_VALUE * 2 * random.nextInt(4)
            });
        }
        int[] group = random.ints(rows, -1, groups).toArray();
        double[] weights = random.ints(rows, 0, 4).asDoubleStream().toArray();
        List<List<Integer>> members =
                Stream.<List<Integer>>generate(ArrayList::new).limit(groups).toList();
        IntStream.range(0, rows)
                .filter(r -> group[r] >= 0)
                .forEach(r -> members.get(group[r]).addAll(Collections.nCopies((int) weights[r], r)));
        try (Runner runner = new LocalRunner(2)) {
            Dataset data = new Dataset(List.of("a", "b", "c", "d", "e"), Block.split(values, weights), runner);
            BlockFunction<int[]> groupOf =
                    block -> Arrays.copyOfRange(group, (int) block.first(), (int) block.first() + block.rows());
            double[] expected = new double[groups * 5];
            Arrays.setAll(expected, cell -> {
                double[] sorted = members.get(cell / 5).stream()
                        .mapToDouble(r -> values.get(r, cell % 5))
                        .filter(Double::isFinite)
                        .sorted()
                        .toArray();
                return sorted.length == 0
                        ? Double.NaN
                        : (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
            });
            for (long room : new long[] {0, 3000, 120_000, 1 << 24}) {
                assertThat(GroupMedians.of(data, data, groups, groupOf, room).values())
                        .as("with room for %d values", room)
                        .isEqualTo(expected);
            }
        }
    }

    /** Sums of a tenth round differently from the two ends. */
    @ParameterizedTest
    @CsvSource({"6, 0", "1000, 0", "1000, 100000", "60000, 0", "60000, 1000000"})
    void equalFractionalWeightsDivideEvenly(int rows, long room) {
        double[] weights = new double[rows];
        Arrays.fill(weights, 0.1);
        Dataset data = new Dataset(
                List.of("a"), Block.split(Matrix.byRow(rows, r -> new double[] {r}), weights), Runner.serial());

        assertThat(GroupMedians.of(data, data, 1, block -> new int[block.rows()], room)
                        .values())
                .containsExactly((rows - 1) / 2.0);
    }

    /** The sample counts rows and not weights, so its middle lies far from the weighted median. */
    @Test
    void aWrongGuessChangesNothing() {
        int rows = 60_000;
        Matrix values = Matrix.byRow(rows, r -> new double[] {r, -r});
        double[] weights =
                IntStream.range(0, rows).mapToDouble(r -> r < 1001 ? 1000 : 0).toArray();
        Dataset data = new Dataset(List.of("a", "b"), Block.split(values, weights), Runner.serial());

        assertThat(GroupMedians.of(data, data, 1, block -> new int[block.rows()])
                        .values())
                .containsExactly(500, -500);
    }
}
