package fmc.optimiser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import fmc.api.Matrix;
import fmc.api.chain.Lattice;
import fmc.api.chain.Pipeline;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Residence;
import fmc.encoders.Nearest;
import fmc.errors.Euclidean;
import fmc.kernels.Gaussian;
import fmc.local.LocalRunner;
import fmc.optimiser.online.ShuffledWindows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OnlineTest {
    /** Some rows have gaps or more weight, so moves that were put off must be caught up with. */
    @Test
    void followsKohonensRule() {
        Matrix rows = Fixtures.gaussian(3000, 5, 1);
        double[] weights = new double[3000];
        for (int r = 0; r < weights.length; r++) {
            weights[r] = r % 4 == 0 ? 0.5 + r % 8 / 4.0 : 1;
            rows.set(r, r % 5, r % 7 == 0 ? Double.NaN : rows.get(r, r % 5));
        }
        Lattice lattice = Fixtures.grid(5, 7);
        Matrix start = Fixtures.gaussian(35, 5, 2);
        double[][] expected = start.toRows();
        for (int r = 0; r < rows.rows(); r++) {
            step(expected, rows.row(r), weights[r], lattice);
        }
        Pipeline map = Fixtures.single(lattice, new Nearest(), new Euclidean(), Fixtures.given(start), new Gaussian(1));
        assertThat(Fixtures.codebook(map, Fixtures.online(1, 0.3), Fixtures.data(rows, weights))
                        .values())
                .containsExactly(Matrix.of(expected).values(), within(1e-12));
    }

    private static void step(double[][] codebook, double[] row, double weight, Lattice lattice) {
        int[] observed = IntStream.range(0, row.length)
                .filter(c -> !Double.isNaN(row[c]))
                .toArray();
        int winner = IntStream.range(0, codebook.length)
                .boxed()
                .min(Comparator.comparingDouble(k -> Arrays.stream(observed)
                        .mapToDouble(c -> Math.pow(row[c] - codebook[k][c], 2))
                        .sum()))
                .orElseThrow();
        double[] near = IntStream.range(0, codebook.length)
                .mapToDouble(j -> Math.exp(-lattice.squaredDistance(winner, j) / 2))
                .toArray();
        double total = Arrays.stream(near).sum();
        for (int j = 0; j < near.length; j++) {
            for (int c : observed) {
                codebook[j][c] += (1 - Math.pow(1 - 0.3 * near[j] / total, weight)) * (row[c] - codebook[j][c]);
            }
        }
    }

    @Test
    void windowsMixEveryRowOnceAndAlikeFromDisk() {
        int count = 150_007;
        List<Block> blocks = Block.split(
                Fixtures.column(IntStream.range(0, count).asDoubleStream().toArray()),
                IntStream.range(0, count).mapToDouble(r -> r % 3).toArray());
        try (LocalRunner cramped = new LocalRunner(2, 1 << 20)) {
            Dataset onDisk = new Dataset(List.of("x"), cramped.keep((runner, runs) -> blocks.forEach(runs)));
            assertThat(onDisk.store().residence()).isEqualTo(Residence.DISK);
            List<Integer> order = order(new Dataset(List.of("x"), blocks, Fixtures.RUNNER));
            assertThat(order(onDisk)).isEqualTo(order);
            assertThat(order.stream().sorted().toList())
                    .isEqualTo(IntStream.range(0, count)
                            .filter(r -> r % 3 > 0)
                            .boxed()
                            .toList());
            assertThat(order.stream().limit(500).map(r -> r / Block.ROWS).distinct())
                    .hasSizeGreaterThan(40);
        }
    }

    private static List<Integer> order(Dataset data) {
        List<Integer> order = new ArrayList<>();
        for (ShuffledWindows deal = new ShuffledWindows(data, 10_000, new SplittableRandom(1)); deal.hasNext(); ) {
            ShuffledWindows.Window window = deal.next();
            assertThat(window.order().length).isLessThanOrEqualTo(10_000);
            for (double[] row : window.rows(0, window.order().length, 1)) {
                order.add((int) row[0]);
            }
        }
        return order;
    }
}
