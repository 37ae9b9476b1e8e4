package fmc.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.chain.Pipeline;
import fmc.api.chain.Tuples;
import fmc.api.chain.WinnerTakeAll;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.train.FoldedChain;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Finds each code's cell, its Voronoi region in the simplest case, by encoding a grid of points. That is right for
 * every error, kernel, coupling and transform.
 */
final class CellRaster {
    private static final int FINEST = 224;
    private static final int ALONG_A_LINE = 2000;

    /** With more codes, a cell is too few points across. */
    private static final int MOST_CODES = 1024;

    /** The most pairs of a point and a code to compare. */
    private static final double WORK = 2e7;

    /** What a soft or sampled encoder is likeliest to choose. */
    private record Cheapest(boolean seesKernel) implements WinnerTakeAll {}

    private CellRaster() {}

    static void add(
            FoldedChain chain,
            Dataset rows,
            UnaryOperator<Dataset> transform,
            double[] low,
            double[] high,
            JsonObject space) {
        Pipeline pipeline = chain.pipeline();
        Tuples tuples = Tuples.of(pipeline.lattices());
        if (pipeline.hasTable() || tuples.count() > MOST_CODES) {
            return;
        }
        FoldedChain hard = pipeline.encodesByCost() && !pipeline.isWinnerTakeAll()
                ? chain.rewired(new Pipeline(
                        pipeline.branches(),
                        pipeline.coupling(),
                        new Cheapest(pipeline.encodesThroughKernels()),
                        pipeline.error()))
                : chain;
        int side = low.length == 1 ? ALONG_A_LINE : (int) Math.min(FINEST, Math.sqrt(WORK / tuples.count()));
        Dataset probes;
        try {
            probes = transform.apply(
                    new Dataset(rows.columns(), Block.split(grid(low, high, side), null), rows.runner()));
            hard.check(probes);
        } catch (InputException outsideTheDomain) {
            return;
        }
        space.addProperty("side", side);
        space.add(
                "cells", runs(probes.map(block -> hard.encode(probes, block, 0).codes()), tuples));
    }

    /** The centres of the raster's pixels, the first column counting fastest. */
    private static Matrix grid(double[] low, double[] high, int side) {
        Matrix points = new Matrix(low.length == 1 ? side : side * side, low.length);
        for (int p = 0; p < points.rows(); p++) {
            for (int c = 0; c < low.length; c++) {
                int index = c == 0 ? p % side : p / side;
                points.set(p, c, low[c] + (high[c] - low[c]) * (index + 0.5) / side);
            }
        }
        return points;
    }

    /** Run-length encodes the grid: the index of a tuple of codes, and then how many consecutive points have it. */
    private static JsonArray runs(List<int[][]> blocks, Tuples tuples) {
        JsonArray runs = new JsonArray();
        int[] tuple = new int[tuples.sizes().length];
        int last = 0;
        int length = 0;
        for (int[][] codes : blocks) {
            for (int p = 0; p < codes[0].length; p++) {
                for (int b = 0; b < tuple.length; b++) {
                    tuple[b] = codes[b][p];
                }
                if (tuples.index(tuple) != last) {
                    runs.addAll(ChartJson.whole(new int[] {last, length}));
                    last = tuples.index(tuple);
                    length = 0;
                }
                length++;
            }
        }
        runs.addAll(ChartJson.whole(new int[] {last, length}));
        return runs;
    }
}
