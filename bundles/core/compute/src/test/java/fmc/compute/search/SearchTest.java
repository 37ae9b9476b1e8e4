package fmc.compute.search;

import static org.assertj.core.api.Assertions.assertThat;

import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.compute.linalg.MatrixProducts;
import fmc.compute.search.common.AugmentedCodes;
import fmc.compute.search.common.BlockStates;
import fmc.compute.search.common.Float32Frame;
import fmc.compute.search.groups.GroupBounds;
import fmc.compute.search.groups.GroupPlanner;
import fmc.compute.search.groups.GroupRanking;
import fmc.compute.search.groups.Groups;
import fmc.compute.search.provider.Winners;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.ScalarArithmetic;
import fmc.compute.simd.VectorArithmetic;
import fmc.compute.simd.VectorArithmeticWithoutFma;
import fmc.compute.stats.BiasedCodebook;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The search against a float64 scan, on both sets of loops. */
public class SearchTest {
    public interface Values {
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

    private final Map<Block, GroupBounds> kept = new HashMap<>();

    static Stream<String> kinds() {
        return KINDS.keySet().stream().sorted();
    }

    public static Matrix matrix(int rows, int columns, Values values, Random random) {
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

    private static void assertExact(WinnerSearch search, Block block, BiasedCodebook targets, boolean both) {
        int[][] found = both ? search.twoBest(block) : new int[][] {search.winners(block)};
        assertExact(found, block, targets);
    }

    private GroupRanking assertExact(Groups groups, Arithmetic arithmetic, Block block, boolean both) {
        Winners found = new Winners(block, groups.points.targets, arithmetic, both);
        GroupRanking ranking =
                new GroupRanking(groups, arithmetic, found, kept.computeIfAbsent(block, own -> new GroupBounds()));
        assertExact(found, groups.points.targets);
        return ranking;
    }

    static void assertExact(Winners found, BiasedCodebook targets) {
        assertExact(
                found.both ? new int[][] {found.first, found.second} : new int[][] {found.first}, found.block, targets);
    }

    static void assertExact(int[][] found, Block block, BiasedCodebook targets) {
        Matrix variances = targets.variances();
        int[][] expected = new int[found.length][block.rows()];
        for (int r = 0; r < block.rows(); r++) {
            int[] best = brute(block.row(r), targets.means(), variances);
            for (int place = 0; place < found.length; place++) {
                expected[place][r] = best[place];
            }
        }
        assertThat(found).as("%s", targets.means()).isDeepEqualTo(expected);
    }

    static Block block(Matrix rows, boolean narrow) {
        Block precision = narrow
                ? Block.of(0, rows.rows(), 1, new float[rows.rows()])
                : Block.split(rows, null).get(0);
        return precision.withValues(rows.columns(), rows.values());
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void winnersAreThoseOfFloat64(String kind) {
        Random random = new Random(kind.hashCode());
        Values values = KINDS.get(kind);
        int[][] shapes = {
            {1, 1, 1},
            {33, 2, 2},
            {70, 3, 3},
            {200, 1, 17},
            {130, 5, 257},
            {65, 37, 100},
            {40, 2, 1000},
            {50, 150, 70},
            {9, 70, 1}
        };
        for (int[] shape : shapes) {
            for (int variant = 0; variant < 16; variant++) {
                Matrix rows = matrix(
                        shape[0], shape[1], r -> r.nextInt(20 * shape[1]) == 0 ? Double.NaN : values.next(r), random);
                Matrix means = matrix(shape[2], shape[1], values, random);
                double scale = random.nextBoolean()
                        ? 0
                        : Math.pow(Math.min(1, Math.abs(means.get(0, 0))), 2) * Math.pow(1e6, random.nextInt(4) - 1);
                BiasedCodebook targets = new BiasedCodebook(
                        means, matrix(shape[2], shape[1], r -> scale * (1 + r.nextDouble() / (1 + scale)), random));
                Block block = block(rows, (variant & 1) == 0);
                Arithmetic arithmetic = (variant & 4) == 0
                        ? new ScalarArithmetic()
                        : (variant & 8) == 0 ? new VectorArithmetic() : new VectorArithmeticWithoutFma();
                // A claim of many rows allows skipping, which is then tried whether or not it pays.
                WinnerSearch search =
                        new WinnerSearch(targets, block, (variant & 2) == 0 ? shape[0] : 100_000, arithmetic);
                assertExact(search, block, targets, false);
                assertExact(search, block, targets, true);
                if ((variant & 2) != 0) {
                    Groups groups = Groups.of(new AugmentedCodes(targets, Float32Frame.of(block)));
                    assertExact(groups, arithmetic, block, false);
                    assertExact(groups, arithmetic, block, true);
                }
            }
        }
    }

    @Test
    void copiesOfACodeAreLeftOutButForTheFirstTwo() {
        Random random = new Random(1);
        Matrix means = matrix(90, 50, Random::nextGaussian, random);
        for (int k = 12; k < 90; k += 3) {
            means.setRow(k, means.row(k % 2));
        }
        BiasedCodebook targets = new BiasedCodebook(means);
        assertThat(DistinctCodes.of(targets).targets().size()).isBetween(66, 70);
        Block block = block(means, false);
        assertExact(new WinnerSearch(targets, block, 100_000, new VectorArithmetic()), block, targets, true);
    }

    /** Keeps bounds over some searches of the first codes, and then searches the second. */
    private static void assertExactAfter(Block block, BiasedCodebook first, BiasedCodebook second) {
        SearchPlanner planner = new SearchPlanner(ProbeRows.of(block), 100_000, false, bytes -> true);
        for (BiasedCodebook targets : new BiasedCodebook[] {first, first, first, second}) {
            Winners found = new Winners(block, targets, new ScalarArithmetic(), false);
            planner.plan(targets, new ScalarArithmetic()).search(List.of(found));
            assertExact(found, targets);
        }
    }

    private static Matrix normal(int rows, Random random) {
        Matrix matrix = new Matrix(rows, 4);
        Arrays.setAll(matrix.values(), i -> random.nextGaussian());
        return matrix;
    }

    @Test
    void aWinnerThatLeavesFloat32IsNotKept() {
        Block block = block(normal(Block.ROWS, new Random(1)), false);
        Matrix far = new Matrix(1000, 4);
        for (int k = 1; k < far.rows(); k++) {
            far.set(k, 0, (9e14 + k * 1e10) / Float32Frame.of(block).scale);
        }
        Matrix gone = far.copy();
        gone.set(0, 0, 1e20);
        assertExactAfter(block, new BiasedCodebook(far), new BiasedCodebook(gone));
    }

    @Test
    void aBiasThatMakesTiesIsSeen() {
        Random random = new Random(1);
        Block block = block(normal(Block.ROWS, random), false);
        Matrix means = normal(1000, random);
        Matrix variances = new Matrix(1000, 4);
        Arrays.fill(variances.values(), 1e13);
        assertExactAfter(block, new BiasedCodebook(means), new BiasedCodebook(means, variances));
    }

    @Test
    void anOlderSearchDoesNotTrustANewerOnesBounds() {
        Random random = new Random(1);
        Matrix means = matrix(600, 3, Random::nextGaussian, random);
        Block block = block(matrix(1000, 3, Random::nextGaussian, random), true);
        List<Groups> lineage = new ArrayList<>(
                List.of(Groups.of(new AugmentedCodes(new BiasedCodebook(means), Float32Frame.of(block)))));
        for (int epoch = 0; epoch < 30; epoch++) {
            Matrix moved = means.copy();
            Arrays.setAll(moved.values(), i -> moved.values()[i] + 0.05 * random.nextGaussian());
            means = moved;
            lineage.add(
                    lineage.get(epoch).moved(new AugmentedCodes(new BiasedCodebook(means), Float32Frame.of(block))));
            assertExact(lineage.get(epoch + 1), new VectorArithmetic(), block, false);
        }
        assertExact(lineage.get(1), new VectorArithmetic(), block, false);
    }

    /** The codes creep by about a hundredth of their spacing; ties and gaps are never taken on trust. */
    @ParameterizedTest
    @MethodSource("kinds")
    void rowsThatKeepTheirWinnerUnseenAreRight(String kind) {
        Random random = new Random(kind.length());
        Values values = KINDS.get(kind);
        Block block = block(matrix(300, 4, r -> r.nextInt(99) == 0 ? Double.NaN : values.next(r), random), false);
        Matrix means = matrix(1700, 4, values, random);
        double step = 0.002 / Float32Frame.of(block).scale * (kind.startsWith("far apart") ? 1e-10 : 1);
        Groups groups = Groups.of(new AugmentedCodes(new BiasedCodebook(means), Float32Frame.of(block)));
        int searched = 0;
        for (int epoch = 0; epoch < 10; epoch++) {
            searched += assertExact(
                            groups,
                            epoch % 2 == 0
                                    ? new VectorArithmetic()
                                    : epoch % 4 == 1 ? new ScalarArithmetic() : new VectorArithmeticWithoutFma(),
                            block,
                            false)
                    .active;
            Matrix moved = means.copy();
            Arrays.setAll(moved.values(), i -> moved.values()[i] + step * random.nextGaussian());
            means = moved;
            groups = groups.moved(new AugmentedCodes(new BiasedCodebook(means), Float32Frame.of(block)));
        }
        if (kind.equals("plain")) {
            assertThat(searched).isBetween(400, 2000);
        }
    }

    /** A curved sheet of codes, with rows on it and off it, from flat to well bent. */
    @ParameterizedTest
    @ValueSource(doubles = {0, 1e-7, 1e-4, 0.03})
    void discsSkipMostOfASmoothMap(double curvature) {
        Random random = new Random(2);
        Matrix axes = matrix(3, 20, Random::nextGaussian, random);
        Matrix places = new Matrix(1600, 3);
        for (int k = 0; k < 1600; k++) {
            int down = k / 40;
            places.setRow(k, new double[] {down, k % 40, curvature * down * (k % 40)});
        }
        Matrix means = MatrixProducts.of(places, axes);
        Matrix rows = new Matrix(1000, 20);
        Arrays.setAll(
                rows.values(), i -> means.get(i / 20 * 7 % 1600, i % 20) + i / 20 % 3 * 9 * random.nextGaussian());
        for (Arithmetic arithmetic :
                List.of(new ScalarArithmetic(), new VectorArithmetic(), new VectorArithmeticWithoutFma())) {
            Block block = block(rows, false);
            Groups groups = Groups.of(new AugmentedCodes(new BiasedCodebook(means), Float32Frame.of(block)));
            assertThat(assertExact(groups, arithmetic, block, true).scored).isLessThan(1000 * 1600 / 8);
        }
    }

    /** Codes in clusters creep, jump and swap places, while one block is searched only now and then. */
    @ParameterizedTest
    @ValueSource(ints = {12, 40, 100})
    void boundsKeptBetweenEpochsStayExact(int width) {
        Random random = new Random(width);
        Matrix clusters = matrix(12, width, r -> 4 * r.nextGaussian(), random);
        Matrix[] points = new Matrix[3];
        Arrays.setAll(points, i -> new Matrix(i == 0 ? 600 : 300, width));
        for (Matrix matrix : points) {
            Arrays.setAll(matrix.values(), i -> clusters.get(i / width % 12, i % width) + random.nextGaussian());
        }
        Block always = block(points[1], true);
        Block seldom = block(points[2], true);
        Matrix means = points[0];
        GroupPlanner planner = new GroupPlanner(ProbeRows.of(always), new BlockStates(bytes -> true));
        Set<Object> lineages = new HashSet<>();
        for (int epoch = 0; epoch < 16; epoch++) {
            Matrix moved = means.copy();
            double step = epoch == 9 ? 5 : 0.05;
            Arrays.setAll(moved.values(), i -> moved.values()[i] + step * random.nextGaussian());
            moved.setRow(random.nextInt(600), points[1].row(epoch));
            means = moved;
            BiasedCodebook targets = new BiasedCodebook(means, matrix(600, width, r -> 0.02 * r.nextDouble(), random));
            Groups groups = planner.plan(
                            new AugmentedCodes(targets, Float32Frame.of(always)), 10_000, new VectorArithmetic())
                    .groups();
            lineages.add(groups.origin);
            assertExact(groups, new VectorArithmetic(), always, epoch % 5 == 4);
            if (epoch % 3 == 0) {
                assertExact(groups, new VectorArithmetic(), seldom, false);
            }
        }
        assertThat(lineages)
                .as("some epochs reuse bounds, and some start again")
                .hasSizeBetween(2, 12);
    }
}
