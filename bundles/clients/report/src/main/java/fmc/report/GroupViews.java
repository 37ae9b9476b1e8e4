package fmc.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import fmc.contracts.charts.ChartInput;
import java.util.Arrays;
import java.util.List;

/** The clusters' medians, and each file's share of the groups. */
final class GroupViews {
    private static final int MOST_GROUPS = 256;
    private static final int MOST_COLUMNS = 100;
    private static final int MOST_FILES = 200;
    private static final int MOST_SHARES = 100_000;
    private static final int MOST_GROUPS_IN_SHARES = 10_000;

    private GroupViews() {}

    static void add(ChartInput input, List<String> columns, ChartInput.GroupStatistics statistics, JsonObject views) {
        int groups = input.clusters().length == 0
                ? input.codebooks().get(0).vectors().rows()
                : 0;
        for (int cluster : input.clusters()) {
            groups = Math.max(groups, cluster + 1);
        }
        JsonArray omitted = new JsonArray();
        views.add("omitted", omitted);
        if (input.clusters().length > 0 && groups > MOST_GROUPS) {
            omitted.add(groups + " clusters are too many for a chart of medians; per-cluster.csv has them");
        } else if (input.clusters().length > 0 && !HeaviestColumns.suit(input)) {
            int width = Math.min(columns.size(), MOST_COLUMNS);
            JsonArray values = new JsonArray();
            for (double[] row : statistics.medians(0).toRows()) {
                values.add(ChartJson.exact(Arrays.copyOf(row, width)));
            }
            JsonObject medians = new JsonObject();
            medians.add("columns", ChartJson.texts(input.titled(columns.subList(0, width))));
            medians.add("values", values);
            views.add("medians", medians);
        }
        if (input.facts().get("files") instanceof JsonArray files && files.size() > 1) {
            if (groups > MOST_GROUPS_IN_SHARES) {
                omitted.add(groups + " codes are too many for a chart of shares per file; per-file.csv has the counts");
                return;
            }
            JsonArray counts = new JsonArray();
            Arrays.stream(statistics.fileCounts(0))
                    .limit(Math.min(MOST_FILES, MOST_SHARES / groups))
                    .map(ChartJson::whole)
                    .forEach(counts::add);
            views.add("fileCounts", counts);
        }
    }
}
