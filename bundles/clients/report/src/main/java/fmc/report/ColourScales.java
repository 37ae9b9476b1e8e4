package fmc.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import fmc.api.Matrix;
import fmc.contracts.charts.ChartInput;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;

/** The colour scales of the component planes whose columns a transform has bent, as asinh does. */
final class ColourScales {
    private static final int STEPS = 64;
    private static final int MOST_COLUMNS = 1000;

    private ColourScales() {}

    /** For each of the first columns: its values at equal steps of the transformed scale, or null if that is linear. */
    static void add(ChartInput input, int branch, int width, JsonObject views) {
        if (input.columns().size() > MOST_COLUMNS || !input.inDataUnits()) {
            return;
        }
        int[] columns = input.chain().pipeline().branches().get(branch).columnsIn(input.columns());
        double[][] transformed =
                input.chain().state().codebooks().get(branch).transpose().toRows();
        Matrix steps = new Matrix(STEPS + 1, input.columns().size());
        for (int c = 0; c < columns.length; c++) {
            DoubleSummaryStatistics range = Arrays.stream(transformed[c]).summaryStatistics();
            for (int s = 0; s <= STEPS; s++) {
                steps.set(s, columns[c], range.getMin() + (range.getMax() - range.getMin()) * s / STEPS);
            }
        }
        double[][] edges = input.toDataUnits().apply(steps).transpose().toRows();
        double[][] values = input.codebooks().get(branch).vectors().transpose().toRows();
        JsonArray scales = new JsonArray();
        for (int c = 0; c < width && edges.length == steps.columns(); c++) {
            double[] own = edges[columns[c]];
            scales.add(isBent(own) && holds(own, transformed[c], values[c]) ? ChartJson.exact(own) : JsonNull.INSTANCE);
        }
        if (scales.asList().stream().anyMatch(scale -> !scale.isJsonNull())) {
            views.add("scales", scales);
        }
    }

    private static boolean isBent(double[] edges) {
        double[] places = BranchViews.normalised(edges);
        return IntStream.rangeClosed(0, STEPS).anyMatch(s -> Math.abs(places[s] - (double) s / STEPS) > 0.01);
    }

    /** Whether every code's value lies on the scale. It need not, if a transform mixes the columns. */
    private static boolean holds(double[] edges, double[] transformed, double[] values) {
        double[] places = BranchViews.normalised(transformed);
        double slack = 1e-9 * Math.abs(edges[STEPS] - edges[0]);
        return IntStream.range(0, values.length).allMatch(k -> {
            int step = Math.min(STEPS - 1, (int) (places[k] * STEPS));
            return values[k] >= edges[step] - slack && values[k] <= edges[step + 1] + slack;
        });
    }
}
