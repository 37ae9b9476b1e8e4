package fmc.compute.search;

import static org.assertj.core.api.Assertions.assertThat;

import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.compute.linalg.MatrixProducts;
import fmc.compute.search.common.BlockStates;
import fmc.compute.search.common.Float32Frame;
import fmc.compute.search.provider.Winners;
import fmc.compute.search.scores.CentredCodes;
import fmc.compute.search.scores.CodeDrifts;
import fmc.compute.search.scores.CodebookAxes;
import fmc.compute.search.scores.ElkanRanking;
import fmc.compute.search.scores.Float32Bounds;
import fmc.compute.search.scores.HalvedCodes;
import fmc.compute.search.scores.IntegerBounds;
import fmc.compute.search.scores.ProjectedBounds;
import fmc.compute.search.scores.Projection;
import fmc.compute.search.scores.ScoreBounds;
import fmc.compute.search.scores.ScoreRanking;
import fmc.compute.search.scores.SpanPlanner;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.ScalarArithmetic;
import fmc.compute.simd.VectorArithmetic;
import fmc.compute.simd.VectorArithmeticWithoutFma;
import fmc.compute.stats.BiasedCodebook;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The methods for wide rows against a float64 scan, each forced whether or not it would pay. */
class WideSearchTest {
    static final List<Arithmetic> LOOPS =
            List.of(new ScalarArithmetic(), new VectorArithmetic(), new VectorArithmeticWithoutFma());

    private static final List<Function<CentredCodes, ScoreBounds>> BOUNDS =
            List.of(Float32Bounds::new, IntegerBounds::new, codes -> onAxes(codes, 5), codes -> onAxes(codes, 46));

    private static ProjectedBounds onAxes(CentredCodes codes, int axes) {
        return new ProjectedBounds(codes, new CodebookAxes(codes).first(axes));
    }

    private static CentredCodes centred(BiasedCodebook targets, Block block, Arithmetic arithmetic) {
        CentredCodes codes = new CentredCodes(targets, Float32Frame.of(block), Math.sqrt(block.width()), arithmetic);
        assertThat(codes.fitsFloat32()).isTrue();
        return codes;
    }

    private static void assertExact(Block block, CentredCodes codes, ScoreBounds bounds, boolean both) {
        Winners found = new Winners(block, codes.targets, LOOPS.get(0), both);
        new ScoreRanking(bounds, found).all();
        SearchTest.assertExact(found, codes.targets);
    }

    /** The inner products that a row takes on their own. */
    private static double products(Block block, CentredCodes codes, ScoreBounds bounds) {
        return new ScoreRanking(bounds, new Winners(block, codes.targets, LOOPS.get(0), false)).products();
    }

    /** Rows of a kind, a few of them with a gap, and a few the same as the one before or all but. */
    static Block rows(int rows, int width, SearchTest.Values values, boolean narrow, Random random) {
        Matrix matrix =
                SearchTest.matrix(rows, width, r -> r.nextInt(20 * width) == 0 ? Double.NaN : values.next(r), random);
        for (int r = 1; r < rows; r += 1 + random.nextInt(9)) {
            matrix.setRow(r, matrix.row(r - 1));
            matrix.set(r, 0, matrix.get(r, 0) * (1 + 1e-12 * random.nextInt(2)));
        }
        return SearchTest.block(matrix, narrow);
    }

    /** Codes are ordinary, as those beyond float32 go to another method. */
    static double ordinary(SearchTest.Values values, Random random) {
        double value = values.next(random);
        return Math.abs(value) < 1e20 ? value : ordinary(values, random);
    }

    @ParameterizedTest
    @MethodSource("fmc.compute.search.SearchTest#kinds")
    void everyKindOfBoundGivesTheWinnersOfFloat64(String kind) {
        Random random = new Random(kind.hashCode());
        SearchTest.Values values = SearchTest.KINDS.get(kind);
        for (int[] shape : new int[][] {{33, 40, 17}, {70, 49, 65}, {53, 131, 530}, {37, 64, 1100}, {20, 645, 60}}) {
            for (int variant = 0; variant < 12; variant++) {
                Block block = rows(shape[0], shape[1], values, variant % 2 == 0, random);
                Matrix means = SearchTest.matrix(shape[2], shape[1], r -> ordinary(values, r), random);
                double bias = variant % 4 < 2
                        ? 0
                        : Math.pow(1e6, random.nextInt(4) - 1) / Math.pow(Float32Frame.of(block).scale, 2);
                BiasedCodebook targets = new BiasedCodebook(
                        means, SearchTest.matrix(shape[2], shape[1], r -> bias * (1 + 1e-3 * r.nextDouble()), random));
                CentredCodes codes = centred(targets, block, LOOPS.get(variant % 3));
                for (Function<CentredCodes, ScoreBounds> bounds : BOUNDS) {
                    assertExact(block, codes, bounds.apply(codes), random.nextBoolean());
                }
            }
        }
    }

    /** A row that equals a code, or its opposite, makes the sums as large as they can be. One large value makes the rounding coarsest. */
    @ParameterizedTest
    @ValueSource(ints = {40, 41, 319, 320, 321, 1000})
    void integerSumsDoNotOverflow(int width) {
        Random random = new Random(width);
        List<SearchTest.Values> shapes = List.of(
                r -> r.nextBoolean() ? 1 : -1,
                r -> r.nextInt(width) < 2 ? 100 : r.nextGaussian(),
                Random::nextGaussian);
        for (SearchTest.Values values : shapes) {
            Matrix means = SearchTest.matrix(64, width, values, random);
            System.arraycopy(
                    Arrays.stream(means.values()).map(x -> -x).toArray(), 0, means.values(), 32 * width, 32 * width);
            Block block = SearchTest.block(means, true);
            for (Arithmetic arithmetic : LOOPS) {
                CentredCodes codes = centred(new BiasedCodebook(means), block, arithmetic);
                assertExact(block, codes, new IntegerBounds(codes), true);
            }
        }
    }

    @Test
    void integersLeaveAFewCodesOfNoise() {
        Random random = new Random(1);
        Block block = SearchTest.block(SearchTest.matrix(100, 128, Random::nextGaussian, random), true);
        BiasedCodebook targets = new BiasedCodebook(SearchTest.matrix(500, 128, Random::nextGaussian, random));
        for (Arithmetic arithmetic : LOOPS) {
            CentredCodes codes = centred(targets, block, arithmetic);
            assertThat(products(block, codes, new IntegerBounds(codes))).isBetween(0.5, 8.0);
        }
    }

    /** A smooth sheet of codes, as a map is, from wide open to drawn together by a wide kernel. */
    @ParameterizedTest
    @ValueSource(doubles = {1, 1e-3, 1e-6, 1e-10, 0})
    void aFewAxesLeaveAFewCodesOfASmoothMapHoweverCloseTheyAre(double spread) {
        Random random = new Random(1);
        Matrix places = new Matrix(900, 5);
        for (int k = 0; k < 900; k++) {
            double down = (k - k % 30) / 450.0 - 1;
            double across = k % 30 / 15.0 - 1;
            places.setRow(k, new double[] {down, across, down * across, down * down, across * across});
        }
        Matrix means = MatrixProducts.of(places, SearchTest.matrix(5, 100, r -> spread * r.nextGaussian(), random));
        Arrays.setAll(means.values(), i -> means.values()[i] + 2);
        for (Arithmetic arithmetic : LOOPS) {
            Block block = SearchTest.block(SearchTest.matrix(200, 100, r -> 2 + r.nextGaussian(), random), true);
            CentredCodes codes = centred(new BiasedCodebook(means), block, arithmetic);
            assertExact(block, codes, onAxes(codes, 6), true);
            assertExact(block, codes, onAxes(codes, 6), false);
            if (spread >= 1e-6) {
                assertThat(products(block, codes, onAxes(codes, 6))).isLessThan(20);
            }
        }
    }

    @Test
    void keptShortRowsServeOnlyTheirOwnAxes() {
        Random random = new Random(1);
        Block block = rows(130, 60, Random::nextGaussian, true, random);
        BlockStates states = new BlockStates(bytes -> true);
        Projection projection = null;
        for (int epoch = 0; epoch < 6; epoch++) {
            CentredCodes codes = centred(
                    new BiasedCodebook(SearchTest.matrix(70, 60, Random::nextGaussian, random)), block, LOOPS.get(1));
            projection = epoch % 2 == 0 ? new CodebookAxes(codes).first(epoch == 2 ? 30 : 20) : projection;
            assertExact(block, codes, new ProjectedBounds(codes, projection).keptIn(states), epoch == 3);
        }
    }

    /** A few codes creep, and now and then one jumps, becomes another's twin, or gains a bias. */
    @ParameterizedTest
    @MethodSource("fmc.compute.search.SearchTest#kinds")
    void theSpanOfEarlierCodesStaysExact(String kind) {
        Random random = new Random(kind.length());
        SearchTest.Values values = SearchTest.KINDS.get(kind);
        for (int size : new int[] {1, 2, 12, 31}) {
            Arithmetic arithmetic = LOOPS.get(size % 3);
            Block block = rows(70, 523, values, size % 2 == 0, random);
            SearchPlanner planner = new SearchPlanner(ProbeRows.of(block), 100_000, false, bytes -> true);
            Matrix means = SearchTest.matrix(size, 523, r -> ordinary(values, r), random);
            double unit = 1 / Float32Frame.of(block).scale;
            for (int epoch = 0; epoch < 12; epoch++) {
                Matrix before = means;
                means = new Matrix(size, 523);
                Arrays.setAll(means.values(), i -> before.values()[i] + 1e-3 * unit * random.nextGaussian());
                if (epoch % 5 == 4) {
                    means.setRow(random.nextInt(size), before.row(random.nextInt(size)));
                }
                double bias = epoch % 3 * 0.01 * unit * unit;
                BiasedCodebook targets =
                        new BiasedCodebook(means, SearchTest.matrix(size, 523, r -> bias * r.nextDouble(), random));
                Winners found = new Winners(block, targets, arithmetic, epoch % 4 == 3);
                planner.plan(targets, arithmetic).search(List.of(found));
                SearchTest.assertExact(found, targets);
            }
        }
    }

    @Test
    void theSpanOfCodesThatHaveCreptDecidesMostRowsUnread() {
        Random random = new Random(1);
        Block block = SearchTest.block(SearchTest.matrix(200, 600, Random::nextGaussian, random), true);
        Matrix first = SearchTest.matrix(12, 600, Random::nextGaussian, random);
        Matrix later = new Matrix(12, 600);
        Arrays.setAll(later.values(), i -> 1.2 * first.values()[i] + 1e-3 * random.nextGaussian());
        for (Arithmetic arithmetic : LOOPS) {
            Projection span = SpanPlanner.spanning(centred(new BiasedCodebook(first), block, arithmetic), null);
            CentredCodes codes = centred(new BiasedCodebook(later), block, arithmetic);
            assertThat(products(block, codes, new ProjectedBounds(codes, span))).isLessThan(0.5);
        }
    }

    /** Codes creep, a few jump, and biases change, while one block is searched only now and then. */
    @ParameterizedTest
    @MethodSource("fmc.compute.search.SearchTest#kinds")
    void boundsKeptForEveryCodeStayExact(String kind) {
        Random random = new Random(kind.length());
        SearchTest.Values values = SearchTest.KINDS.get(kind);
        for (int variant = 0; variant < 6; variant++) {
            Arithmetic arithmetic = LOOPS.get(variant % 3);
            int size = 300 + random.nextInt(900);
            Block[] blocks = {rows(90, 45, values, false, random), rows(40, 45, values, false, random)};
            ElkanRanking.Kept[] kept = {new ElkanRanking.Kept(), new ElkanRanking.Kept()};
            Matrix means = SearchTest.matrix(size, 45, r -> ordinary(values, r), random);
            double unit = 1 / Float32Frame.of(blocks[0]).scale;
            CentredCodes codes = centred(new BiasedCodebook(means), blocks[0], arithmetic);
            CentredCodes firstCodes = codes;
            CodeDrifts drifts = new CodeDrifts(codes, 60);
            CodeDrifts first = drifts;
            int renewed = 0;
            for (int epoch = 0; epoch < 14; epoch++) {
                renewed += assertExact(blocks[0], codes, drifts, kept[0], variant / 3);
                if (epoch % 4 < 2) {
                    assertExact(blocks[1], codes, drifts, kept[1], variant / 3);
                    assertExact(blocks[1], codes, drifts, kept[1], variant / 3);
                }
                Matrix before = means;
                means = new Matrix(size, 45);
                double step = epoch % 2 * 0.006 * unit;
                Arrays.setAll(means.values(), i -> before.values()[i] + step * random.nextGaussian());
                means.setRow(random.nextInt(size), before.row(random.nextInt(size)));
                Matrix biases = SearchTest.matrix(size, 45, r -> step * step * r.nextDouble(), random);
                codes = centred(new BiasedCodebook(means, biases), blocks[0], arithmetic);
                drifts = drifts.movedTo(codes);
            }
            assertExact(blocks[0], firstCodes, first, kept[0], 0);
            if (kind.equals("plain")) {
                assertThat(renewed)
                        .as("few searches but the first score every code")
                        .isBetween(90, 200);
            }
        }
    }

    /** One code comes straight towards a row, by less than a unit each time, until it wins. */
    @Test
    void stepsOfLessThanAUnitAddUp() {
        Random random = new Random(1);
        Block block = SearchTest.block(SearchTest.matrix(7, 40, Random::nextGaussian, random), true);
        Matrix start = SearchTest.matrix(400, 40, r -> 3 * r.nextGaussian(), random);
        for (Arithmetic arithmetic : LOOPS) {
            ElkanRanking.Kept kept = new ElkanRanking.Kept();
            CodeDrifts drifts = null;
            for (int epoch = 0; epoch < 200; epoch++) {
                Matrix means = start.copy();
                for (int c = 0; c < 40; c++) {
                    means.set(399, c, start.get(399, c) + epoch / 400.0 * (block.get(0, c) - start.get(399, c)));
                }
                CentredCodes codes = centred(new BiasedCodebook(means), block, arithmetic);
                drifts = drifts == null ? new CodeDrifts(codes, 12) : drifts.movedTo(codes);
                assertThat(assertExact(block, codes, drifts, kept, 0)).isEqualTo(epoch == 0 ? 7 : 0);
            }
        }
    }

    /** Gives the rows that were renewed. */
    private static int assertExact(
            Block block, CentredCodes codes, CodeDrifts drifts, ElkanRanking.Kept kept, int renewing) {
        Winners found = new Winners(block, codes.targets, LOOPS.get(0), false);
        ElkanRanking ranking = new ElkanRanking(
                drifts, HalvedCodes.of(codes), BOUNDS.get(renewing).apply(codes), kept, found);
        ranking.all();
        SearchTest.assertExact(found, codes.targets);
        return ranking.renewed;
    }
}
