package fmc.compute;

import static org.assertj.core.api.Assertions.assertThat;

import fmc.api.Matrix;
import fmc.api.data.Block;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The search against a float64 scan, on both sets of loops. */
class SearchTest {
    interface Values {
        double next(Random random);
    }

    static final Map<String, Values> KINDS = Map.of(
            "plain", Random::nextGaussian,
            "far from zero", random -> 1e9 + random.nextGaussian() * 1e-3,
            "far apart with fine structure",
                    random -> (random.nextBoolean() ? 1e7 : -1e7) + random.nextGaussian() * 1e-3,
            "huge outliers", random -> random.nextInt(200) == 0 ? 9.97e36 : 280 + random.nextGaussian(),
            "beyond float32", random -> random.nextGaussian() * (random.nextInt(50) == 0 ? 1e120 : 1),
            "tiny", random -> random.nextGaussian() * 1e-60,
            "ties", random -> random.nextInt(3),
            "near ties", random -> random.nextInt(3) + random.nextGaussian() * 1e-9);

    static Stream<String> kinds() {
        return KINDS.keySet().stream().sorted();
    }

    static Matrix matrix(int rows, int columns, Values values, Random random) {
        Matrix matrix = new Matrix(rows, columns);
        Arrays.setAll(matrix.values(), i -> values.next(random));
        return matrix;
    }

    /** The two cheapest codes by the definition, the lower first on a tie. */
    static int[] brute(double[] row, Matrix means, Matrix variances) {
        if (Arrays.stream(row).allMatch(Double::isNaN)) {
            return new int[] {-1, -1};
        }
        double[] costs = new double[means.rows()];
        int[] best = {-1, -1};
        for (int k = 0; k < costs.length; k++) {
            double bias = 0;
            for (int c = 0; c < row.length; c++) {
                if (!Double.isNaN(row[c])) {
                    costs[k] += (row[c] - means.get(k, c)) * (row[c] - means.get(k, c));
                    bias += variances.get(k, c);
                }
            }
            costs[k] += bias;
            if (best[0] < 0 || costs[k] < costs[best[0]]) {
                best = new int[] {k, best[0]};
            } else if (best[1] < 0 || costs[k] < costs[best[1]]) {
                best[1] = k;
            }
        }
        return best;
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void winnersAreThoseOfFloat64(String kind) {
        Random random = new Random(kind.hashCode());
        Values values = KINDS.get(kind);
        for (int[] shape : new int[][] {
            {1, 1, 1}, {33, 2, 2}, {70, 3, 3}, {200, 1, 17}, {130, 5, 257}, {65, 37, 100}, {40, 2, 1000}
        }) {
            Matrix rows = matrix(shape[0], shape[1], r -> r.nextInt(40) == 0 ? Double.NaN : values.next(r), random);
            Matrix means = matrix(shape[2], shape[1], values, random);
            double scale = random.nextBoolean() ? 0 : Math.pow(Math.min(1, Math.abs(means.get(0, 0))), 2) * 1e-6;
            Matrix variances = matrix(shape[2], shape[1], r -> scale * r.nextDouble(), random);
            for (Arithmetic arithmetic : List.of(new Scalar(), new Vectorised())) {
                Block block = Block.split(rows, null).get(0);
                Search search = new Search(new Targets(means, variances), block, arithmetic);
                int[] winners = search.winners(block);
                int[][] two = search.twoBest(block);
                for (int r = 0; r < rows.rows(); r++) {
                    int[] expected = brute(rows.row(r), means, variances);
                    assertThat(new int[] {winners[r], two[0][r], two[1][r]})
                            .as("%s, row %d", Arrays.toString(shape), r)
                            .containsExactly(expected[0], expected[0], expected[1]);
                }
            }
        }
    }
}
