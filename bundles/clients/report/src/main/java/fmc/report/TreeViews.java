package fmc.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import fmc.api.Matrix;
import fmc.contracts.charts.ChartInput;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The minimum spanning tree of the codes that have rows, in the transformed space, with a star for each as in FlowSOM. */
final class TreeViews {
    private static final int MOST_CODES = 1024;

    private TreeViews() {}

    /** {@code width} is how many of the columns the stars show. */
    static void add(ChartInput input, int width, JsonObject views) {
        Matrix codebook = input.chain().state().codebooks().get(0);
        long[] counts = input.groups() == null ? null : input.groups().counts(0);
        int[] codes = IntStream.range(0, codebook.rows())
                .filter(k -> counts == null || counts[k] > 0)
                .toArray();
        if (codes.length < 2 || codebook.rows() > MOST_CODES) {
            return;
        }
        JsonObject tree = spanningTree(codebook, codes);
        tree.add("columns", ChartJson.texts(input.titled(input.columns().subList(0, width))));
        JsonArray stars = new JsonArray();
        for (int c = 0; c < width; c++) {
            int column = c;
            double[] values = Arrays.stream(codes)
                    .mapToDouble(k -> codebook.get(k, column))
                    .toArray();
            stars.add(ChartJson.whole(Arrays.stream(BranchViews.normalised(values))
                    .mapToLong(share -> Math.round(100 * share))
                    .toArray()));
        }
        tree.add("stars", stars);
        views.add("tree", tree);
    }

    /** By Prim's method, which puts the codes in an order in which each follows its parent. It reorders them in place. */
    static JsonObject spanningTree(Matrix codebook, int[] codes) {
        int[] parents = new int[codebook.rows()];
        double[] squares = new double[codebook.rows()];
        Arrays.fill(squares, Double.POSITIVE_INFINITY);
        squares[codes[0]] = 0;
        for (int last = 0; last < codes.length - 1; last++) {
            int nearest = last + 1;
            for (int i = last + 1; i < codes.length; i++) {
                double square = squaredDistance(codebook, codes[last], codes[i]);
                if (square < squares[codes[i]]) {
                    squares[codes[i]] = square;
                    parents[codes[i]] = last;
                }
                nearest = squares[codes[i]] < squares[codes[nearest]] ? i : nearest;
            }
            int next = codes[nearest];
            codes[nearest] = codes[last + 1];
            codes[last + 1] = next;
        }
        JsonObject tree = new JsonObject();
        tree.add("codes", ChartJson.whole(codes));
        tree.add(
                "parents",
                ChartJson.whole(Arrays.stream(codes).map(k -> parents[k]).toArray()));
        tree.add(
                "lengths",
                ChartJson.rounded(Arrays.stream(codes)
                        .mapToDouble(k -> Math.sqrt(squares[k]))
                        .toArray()));
        return tree;
    }

    private static double squaredDistance(Matrix codebook, int a, int b) {
        double sum = 0;
        for (int c = 0; c < codebook.columns(); c++) {
            double gap = codebook.get(a, c) - codebook.get(b, c);
            sum += gap * gap;
        }
        return sum;
    }
}
