package fmc.optimiser.costs;

import fmc.api.Matrix;
import fmc.api.chain.ErrorFunction;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.MemoKey;
import fmc.compute.search.WinnerSearch;
import fmc.compute.simd.Arithmetic;
import fmc.compute.stats.BiasedCodebook;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Finds best-matching codes under a factored error, argmin f·g_k, with the search for squared distances. With u_k = −λ
 * (g_k − ḡ), the cost 2λ f·g_k is ‖f − f̄ − u_k‖² + v_k, but for a term that every code shares. The search names two
 * codes, and the first wins if its own cost is less by more than rounding.
 */
final class FactorSearch {
    /** A row that the search cannot decide. */
    static final int UNDECIDED = -2;

    private final UnaryOperator<double[]> left;
    private final Matrix rights;

    /** The factors that tell codes apart, and those that would if any row of the sample had them. */
    private final int[] kept;

    private final int[] idle;
    private final double[] centre;
    private final double scale;
    private final double longestRight;
    private final double largestTerm;
    private final WinnerSearch search;

    /** The sample's own factors. They stay the same from epoch to epoch, as the search asks. */
    private record SampleFactors(double[][] lefts, Map<List<Integer>, Block> blocks) {}

    private record SampleKey(ErrorFunction error) implements MemoKey<SampleFactors> {
        @Override
        public boolean replacesOthers() {
            return true;
        }
    }

    /** {@code rights} has g_k in each row; {@code error} is the stage that f belongs to. */
    FactorSearch(
            ErrorFunction error, UnaryOperator<double[]> left, Matrix rights, Dataset data, Arithmetic arithmetic) {
        this.left = left;
        this.rights = rights;
        Block first = data.store().sample();
        SampleFactors sample =
                first.memo(new SampleKey(error), () -> new SampleFactors(lefts(first), new ConcurrentHashMap<>()));
        double[][] byFactor = rights.transpose().toRows();
        IntPredicate used = i -> Arrays.stream(sample.lefts).anyMatch(f -> f[i] != 0);
        int[] varying = IntStream.range(0, byFactor.length)
                .filter(i -> Arrays.stream(byFactor[i]).anyMatch(g -> g != byFactor[i][0]))
                .toArray();
        kept = IntStream.concat(
                        IntStream.of(0),
                        Arrays.stream(varying).filter(i -> i > 0).filter(used))
                .toArray();
        idle = Arrays.stream(varying).filter(i -> i > 0).filter(used.negate()).toArray();
        centre = Arrays.stream(kept)
                .mapToDouble(i -> Arrays.stream(sample.lefts)
                        .mapToDouble(f -> f[i])
                        .average()
                        .orElseThrow())
                .toArray();
        Block points = sample.blocks.computeIfAbsent(
                Arrays.stream(kept).boxed().toList(), columns -> points(first, sample.lefts));

        Matrix means = new Matrix(rights.rows(), kept.length);
        for (int c = 0; c < kept.length; c++) {
            double[] factor = byFactor[kept[c]];
            double mean = Arrays.stream(factor).average().orElseThrow();
            for (int k = 0; k < factor.length; k++) {
                means.set(k, c, mean - factor[k]);
            }
        }
        // λ gives the codes the rows' spread.
        double ratio = square(Objects.requireNonNull(points.doubles()))
                / points.rows()
                / (square(means.values()) / means.rows());
        scale = ratio > 0 && Double.isFinite(ratio) ? Math.sqrt(ratio) : 1;
        Arrays.setAll(means.values(), i -> scale * means.values()[i]);
        double[] biases = new double[means.rows()];
        Arrays.setAll(biases, k -> -2 * dot(centre, means.values(), k * kept.length) - square(means.row(k)));
        double least = Arrays.stream(biases).min().orElseThrow();
        Matrix variances = new Matrix(means.rows(), kept.length);
        IntStream.range(0, biases.length).forEach(k -> variances.set(k, 0, biases[k] - least));
        longestRight = longest(rights);
        largestTerm = 4 * longest(means) * (longest(means) + Math.sqrt(square(centre)));
        search = new WinnerSearch(new BiasedCodebook(means, variances), points, data.rows(), arithmetic);
    }

    private static double longest(Matrix vectors) {
        return Math.sqrt(IntStream.range(0, vectors.rows())
                .mapToDouble(k -> square(vectors.row(k)))
                .max()
                .orElseThrow());
    }

    private static double square(double[] vector) {
        return dot(vector, vector, 0);
    }

    private static double dot(double[] vector, double[] others, int at) {
        double sum = 0;
        for (int i = 0; i < vector.length; i++) {
            sum += vector[i] * others[at + i];
        }
        return sum;
    }

    private double[][] lefts(Block block) {
        double[][] lefts = new double[block.rows()][];
        Arrays.setAll(lefts, r -> left.apply(block.row(r)));
        return lefts;
    }

    private Block points(Block block, double[][] lefts) {
        double[] points = new double[lefts.length * kept.length];
        for (int r = 0; r < lefts.length; r++) {
            for (int c = 0; c < kept.length; c++) {
                points[r * kept.length + c] = lefts[r][kept[c]] - centre[c];
            }
        }
        return Block.of(block.first(), lefts.length, kept.length, points);
    }

    /** For a block with no gaps. */
    int[] winners(Block block) {
        double[][] lefts = lefts(block);
        int[][] best = search.twoBest(points(block, lefts));
        int[] winners = new int[lefts.length];
        Arrays.setAll(winners, r -> isSure(lefts[r], best[0][r], best[1][r]) ? best[0][r] : UNDECIDED);
        return winners;
    }

    private boolean isSure(double[] f, int first, int second) {
        for (int i : idle) {
            if (f[i] != 0) {
                return false;
            }
        }
        if (second < 0) {
            return false;
        }
        double length = square(f);
        double terms = (2 * (length + square(centre)) + largestTerm) / scale + Math.sqrt(length) * longestRight;
        double lead = dot(f, rights.values(), second * f.length) - dot(f, rights.values(), first * f.length);
        return lead > 8 * (f.length + 8) * 0x1p-53 * terms;
    }
}
