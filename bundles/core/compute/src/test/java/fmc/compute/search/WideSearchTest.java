package fmc.compute.search;

import static org.assertj.core.api.Assertions.assertThat;

import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.compute.linalg.MatrixProducts;
import fmc.compute.search.common.Float32Frame;
import fmc.compute.search.common.Winners;
import fmc.compute.search.scores.Candidates;
import fmc.compute.search.scores.CentredCodes;
import fmc.compute.search.scores.CodeDrifts;
import fmc.compute.search.scores.CodebookAxes;
import fmc.compute.search.scores.ElkanRanking;
import fmc.compute.search.scores.ScoreRanking;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.ScalarArithmetic;
import fmc.compute.simd.VectorArithmetic;
import fmc.compute.simd.VectorArithmeticWithoutFma;
import fmc.compute.stats.BiasedCodebook;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The methods for wide rows against a float64 scan, each forced whether or not it would pay. */
class WideSearchTest {
    private static final List<Arithmetic> LOOPS =
            List.of(new ScalarArithmetic(), new VectorArithmetic(), new VectorArithmeticWithoutFma());

    private static CentredCodes centred(BiasedCodebook targets, Block block, Arithmetic arithmetic) {
        return new CentredCodes(targets, Float32Frame.of(block), Math.sqrt(block.width()), arithmetic.lanes());
    }

    private static void assertExact(Winners found, Block block, BiasedCodebook targets) {
        SearchTest.assertExact(
                found.second().length == 0 ? new int[][] {found.first()} : new int[][] {found.first(), found.second()},
                block,
                targets);
    }

    /** Gives the inner products that a row took with so many axes, or with none for 0. */
    private static double assertExact(
            Block block, BiasedCodebook targets, int count, boolean both, Arithmetic arithmetic) {
        CentredCodes codes = centred(targets, block, arithmetic);
        if (!codes.fitsFloat32()) {
            return Double.NaN;
        }
        CodebookAxes axes = count == 0 ? null : new CodebookAxes(codes, (count + 31) & -32, arithmetic);
        Candidates candidates = new Candidates(codes, arithmetic, block, both);
        assertExact(
                new ScoreRanking(codes, axes == null ? codes.whole() : axes.runs(count), axes, arithmetic, candidates)
                        .all(),
                block,
                targets);
        return (double) candidates.products / block.rows();
    }

    /** Rows of a kind, a few of them with a gap. */
    private static Block rows(int rows, int width, SearchTest.Values values, boolean narrow, Random random) {
        return SearchTest.block(
                SearchTest.matrix(rows, width, r -> r.nextInt(20 * width) == 0 ? Double.NaN : values.next(r), random),
                narrow);
    }

    @ParameterizedTest
    @MethodSource("fmc.compute.search.SearchTest#kinds")
    void scoresOnAxesOrOnAllColumnsGiveTheWinnersOfFloat64(String kind) {
        Random random = new Random(kind.hashCode());
        SearchTest.Values values = SearchTest.KINDS.get(kind);
        for (int[] shape : new int[][] {{33, 40, 17}, {70, 49, 65}, {45, 131, 530}, {37, 64, 1100}}) {
            for (int variant = 0; variant < 12; variant++) {
                Block block = rows(shape[0], shape[1], values, variant % 2 == 0, random);
                // Codes are ordinary, as those beyond float32 go to another method.
                Matrix means = SearchTest.matrix(shape[2], shape[1], r -> ordinary(values, r), random);
                double bias = variant % 4 < 2
                        ? 0
                        : Math.pow(1e6, random.nextInt(4) - 1) / Math.pow(Float32Frame.of(block).scale, 2);
                BiasedCodebook targets = new BiasedCodebook(
                        means, SearchTest.matrix(shape[2], shape[1], r -> bias * (1 + 1e-3 * r.nextDouble()), random));
                for (int axes : new int[] {0, 6, 46}) {
                    assertThat(assertExact(block, targets, axes, random.nextBoolean(), LOOPS.get(variant % 3)))
                            .isNotNaN();
                }
            }
        }
    }

    private static double ordinary(SearchTest.Values values, Random random) {
        double value = values.next(random);
        return Math.abs(value) < 1e20 ? value : ordinary(values, random);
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
            assertExact(block, new BiasedCodebook(means), 6, true, arithmetic);
            double products = assertExact(block, new BiasedCodebook(means), 6, false, arithmetic);
            if (spread >= 1e-6) {
                assertThat(products).isLessThan(20);
            }
        }
    }

    /** Codes creep, a few jump onto rows, and biases change, while one block is searched only now and then. */
    @ParameterizedTest
    @MethodSource("fmc.compute.search.SearchTest#kinds")
    void boundsKeptForEveryCodeStayExact(String kind) {
        Random random = new Random(kind.length());
        SearchTest.Values values = SearchTest.KINDS.get(kind);
        for (Arithmetic arithmetic : LOOPS) {
            int size = 40 + random.nextInt(1100);
            Block[] blocks = {rows(90, 45, values, false, random), rows(40, 45, values, false, random)};
            ElkanRanking.Kept[] kept = {new ElkanRanking.Kept(new int[0], 0, 0), new ElkanRanking.Kept(new int[0], 0, 0)
            };
            Matrix means = SearchTest.matrix(size, 45, r -> ordinary(values, r), random);
            double unit = 1 / Float32Frame.of(blocks[0]).scale;
            CodeDrifts drifts = CodeDrifts.start(centred(new BiasedCodebook(means), blocks[0], arithmetic), 4);
            CodeDrifts first = drifts;
            int renewed = 0;
            for (int epoch = 0; epoch < 10; epoch++) {
                for (int b = 0; b < (epoch % 3 == 0 ? 2 : 1); b++) {
                    ElkanRanking ranking = new ElkanRanking(drifts, arithmetic, blocks[b], kept[b]);
                    assertExact(ranking.found(), blocks[b], drifts.codes().targets);
                    renewed += ranking.renewed;
                }
                Matrix before = means;
                means = new Matrix(size, 45);
                double step = epoch % 2 * 0.003 * unit;
                Arrays.setAll(means.values(), i -> before.values()[i] + step * random.nextGaussian());
                means.setRow(random.nextInt(size), before.row(random.nextInt(size)));
                Matrix biases = SearchTest.matrix(size, 45, r -> step * step * r.nextDouble(), random);
                drifts = drifts.movedTo(centred(new BiasedCodebook(means, biases), blocks[0], arithmetic));
            }
            assertExact(
                    new ElkanRanking(first, arithmetic, blocks[0], kept[0]).found(), blocks[0], first.codes().targets);
            if (kind.equals("plain")) {
                assertThat(renewed)
                        .as("only the first search scores every code")
                        .isLessThanOrEqualTo(130);
            }
        }
    }

    @Test
    void aDriftThatDoesNotFitEndsTheSeries() {
        Random random = new Random(1);
        Block block = rows(10, 40, Random::nextGaussian, true, random);
        Matrix means = SearchTest.matrix(20, 40, Random::nextGaussian, random);
        CodeDrifts drifts = CodeDrifts.start(centred(new BiasedCodebook(means), block, LOOPS.get(0)), 6);
        Matrix moved = means.copy();
        moved.set(3, 0, 100);
        assertThat(drifts.movedTo(centred(new BiasedCodebook(moved), block, LOOPS.get(0))))
                .isNull();
    }
}
