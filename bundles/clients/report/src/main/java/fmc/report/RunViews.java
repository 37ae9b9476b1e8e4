package fmc.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import fmc.api.chain.Pipeline;
import fmc.contracts.charts.ChartInput;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The JSON for the charts of one run, in the shape that {@code views.d.ts} declares. Every part has a limit on its
 * size.
 */
final class RunViews {
    private static final int MOST_BRANCHES = 6;
    private static final int MOST_EPOCHS = 1000;

    private RunViews() {}

    static JsonObject of(ChartInput input) {
        JsonObject views = new JsonObject();
        views.asMap().putAll(input.facts().asMap());
        views.add("experiment", ExperimentOutline.of("", input.facts().get("experiment")));
        views.addProperty(
                "width",
                input.rows() == null
                        ? input.columns().size()
                        : input.rows().raw().width());
        views.addProperty("inDataUnits", input.inDataUnits());
        views.addProperty("branchCount", input.codebooks().size());
        int drawn = Math.min(input.codebooks().size(), MOST_BRANCHES);
        JsonArray branches = new JsonArray();
        for (int b = 0; b < drawn; b++) {
            branches.add(BranchViews.of(input, b, drawn));
        }
        views.add("branches", branches);
        if (input.rows() != null) {
            views.addProperty("charted", input.rows().raw().rows());
        }
        Pipeline pipeline = input.chain().pipeline();
        JsonObject history = history(input.training().history(), pipeline.hasTable());
        if (pipeline.residual().isPresent()) {
            history.addProperty("levels", pipeline.branches().size());
        }
        views.add("history", history);
        if (input.columns().size() <= 2) {
            SpaceViews.add(input, views);
        }
        if (input.groups() != null && input.rows() != null && input.codebooks().size() == 1) {
            GroupViews.add(input, input.rows().raw().columns(), input.groups(), views);
            input.groups()
                    .inTime()
                    .ifPresent(time -> views.add("time", TimeViews.of(time, input.clusters().length > 0)));
        }
        MarkerViews.add(input, views);
        TheoryViews.add(input, drawn, views);
        return views;
    }

    /** What a table's training records as its distortion is the one that the metrics call folded. */
    private static JsonObject history(List<Map<String, Double>> entries, boolean folded) {
        int[] epochs = ChartJson.evenlySpaced(entries.size(), MOST_EPOCHS);
        Map<String, double[]> curves = new LinkedHashMap<>();
        for (int i = 0; i < epochs.length; i++) {
            for (Map.Entry<String, Double> measure : entries.get(epochs[i]).entrySet()) {
                double[] curve = curves.get(measure.getKey());
                if (curve == null) {
                    curve = new double[epochs.length];
                    Arrays.fill(curve, Double.NaN);
                    curves.put(measure.getKey(), curve);
                }
                curve[i] = measure.getValue();
            }
        }
        JsonObject measures = new JsonObject();
        for (Map.Entry<String, double[]> curve : curves.entrySet()) {
            measures.add(
                    folded && curve.getKey().equals("distortion") ? "foldedDistortion" : curve.getKey(),
                    ChartJson.exact(curve.getValue()));
        }
        JsonObject history = new JsonObject();
        history.addProperty("count", entries.size());
        history.add("epochs", ChartJson.whole(epochs));
        history.add("measures", measures);
        return history;
    }
}
