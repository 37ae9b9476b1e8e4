package fmc.report;

import com.google.gson.JsonObject;
import fmc.contracts.charts.ChartInput;

/** Decides whether a run gets the charts that cytometrists expect: the codes' tree, and densities of two columns. */
final class MarkerViews {
    private static final int MOST_COLUMNS = 50;

    private MarkerViews() {}

    /** They suit a cytometer's markers, and any table of a few dozen columns that has clusters. */
    static void add(ChartInput input, JsonObject views) {
        int columns = input.columns().size();
        boolean markers = input.titles().entrySet().stream()
                .anyMatch(title -> !title.getKey().equals(title.getValue()));
        if (input.codebooks().size() > 1
                || input.isLive()
                || columns < 2
                || input.chain().state().codebooks().get(0).columns() != columns
                || !(markers || (input.clusters().length > 0 && columns > 2 && columns <= MOST_COLUMNS))) {
            return;
        }
        int width = Math.min(columns, MOST_COLUMNS);
        TreeViews.add(input, width, views);
        if (input.rows() != null && input.groups() != null) {
            DensityViews.add(input, input.rows().transformed(), input.groups(), width, views);
        }
    }
}
