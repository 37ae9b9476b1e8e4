package fmc.study.run;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import fmc.api.run.Outcome;
import fmc.config.json.Json;
import fmc.formats.sheet.ColumnNames;
import fmc.formats.writing.CsvBuilder;
import fmc.model.files.FileContent;
import fmc.study.plan.Study;
import fmc.study.plan.Trial;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The runs of a study side by side. As content it is {@code sweep.csv}: a line per run, a column per setting and metric. */
record SweepFiles(Study study, List<Outcome.Result> results, List<String> folders) implements FileContent {
    JsonArray runs(Map<Integer, String> failures) {
        JsonArray runs = new JsonArray();
        for (int t = 0; t < results.size(); t++) {
            Trial trial = study.trials().get(t);
            JsonObject point = new JsonObject();
            trial.point().forEach(setting -> point.add(setting.path(), setting.value()));
            runs.add(Json.object(
                    "folder",
                    folders.get(t),
                    "variant",
                    trial.variant(),
                    "point",
                    point,
                    "metrics",
                    results.get(t).metrics()));
            if (failures.containsKey(t)) {
                runs.get(t).getAsJsonObject().addProperty("failure", failures.get(t));
            }
        }
        return runs;
    }

    @Override
    public void writeTo(OutputStream out) throws IOException {
        Trial first = study.trials().get(0);
        boolean variants = !first.variant().isEmpty();
        List<String> metrics = results.stream()
                .flatMap(result -> result.metrics().keySet().stream())
                .distinct()
                .toList();
        List<String> header = new ArrayList<>(variants ? List.of("run", "variant") : List.of("run"));
        first.point().forEach(setting -> header.add(setting.path()));
        header.addAll(metrics);
        CsvBuilder csv = new CsvBuilder().header(ColumnNames.distinct(header));
        for (int t = 0; t < results.size(); t++) {
            Trial trial = study.trials().get(t);
            csv.text(folders.get(t));
            if (variants) {
                csv.text(trial.variant());
            }
            trial.point().forEach(setting -> csv.text(Json.plain(setting.value())));
            for (String metric : metrics) {
                csv.number(results.get(t).metrics().getOrDefault(metric, Double.NaN));
            }
            csv.endRow();
        }
        csv.drainTo(out);
    }
}
