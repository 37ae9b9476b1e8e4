package fmc.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import fmc.api.codes.Codebook;
import fmc.contracts.charts.ChartInput;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** For sparse rows: each code's few columns of greatest size, which say more than a plane for each of thousands. */
final class HeaviestColumns {
    private static final int COLUMNS = 10;
    private static final int MOST_CODES = 1024;

    private HeaviestColumns() {}

    /** Whether the model was trained on sparse rows. */
    static boolean suit(ChartInput input) {
        return input.facts().has("sparse");
    }

    /** An entry for each code or, if there are too many, for some. A live frame is sent many times, and has none. */
    static JsonArray of(ChartInput input, Codebook codebook) {
        JsonArray entries = new JsonArray();
        for (int code : ChartJson.evenlySpaced(codebook.vectors().rows(), input.isLive() ? 0 : MOST_CODES)) {
            double[] vector = codebook.vectors().row(code);
            List<Integer> columns = heaviest(vector);
            JsonObject entry = new JsonObject();
            entry.addProperty("code", code);
            entry.add(
                    "columns",
                    ChartJson.texts(
                            columns.stream().map(codebook.columns()::get).toList()));
            entry.add(
                    "values",
                    ChartJson.rounded(
                            columns.stream().mapToDouble(c -> vector[c]).toArray()));
            entries.add(entry);
        }
        return entries;
    }

    /** The heaviest first, and the earlier of two that are equal. None is zero. */
    private static List<Integer> heaviest(double[] vector) {
        Comparator<Integer> order =
                Comparator.<Integer>comparingDouble(c -> -Math.abs(vector[c])).thenComparing(Comparator.naturalOrder());
        PriorityQueue<Integer> kept = new PriorityQueue<>(order.reversed());
        double least = 0;
        for (int c = 0; c < vector.length; c++) {
            if (Math.abs(vector[c]) > least) {
                kept.add(c);
                if (kept.size() > COLUMNS) {
                    kept.remove();
                    least = Math.abs(vector[kept.element()]);
                }
            }
        }
        return kept.stream().sorted(order).toList();
    }
}
