package fmc.model;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.Matrix;
import fmc.api.data.Runner;
import fmc.config.json.Json;
import fmc.ingest.table.RowChecksum;
import fmc.ingest.table.Table;
import fmc.model.labels.Assignments;
import fmc.model.labels.ClassLabels;
import fmc.model.labels.CodeLabels;
import fmc.model.labels.LeaveOneOut;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A saved model's metrics on some rows, which may be those that labelled its codes.
 *
 * @param seen whether they seem to be
 */
record ModelMetrics(Map<String, Double> metrics, List<String> notes, boolean seen) {
    static ModelMetrics of(BoundModel fit, Table table, Assignments assignments, Runner runner) {
        Map<String, Double> metrics = fit.score(assignments);
        List<String> notes = new ArrayList<>(fit.notes(assignments.rows()));
        String label = Table.present(assignments.rows(), fit.contents().layout().label());
        if (label == null || !metrics.containsKey(ClassLabels.ACCURACY)) {
            return new ModelMetrics(metrics, notes, false);
        }
        ClassLabels classes = new ClassLabels(label, fit.codeLabels().classes());
        List<Matrix> votes = IntStream.range(0, fit.branches().size())
                .mapToObj(b -> classes.votes(assignments, b))
                .toList();
        boolean seen = sharesAFile(fit, table)
                || givesTheSameShares(votes.get(0), fit.codeLabels())
                || Json.of(RowChecksum.of(table.rows()))
                        .equals(fit.contents().provenance().get("digest"));
        if (seen) {
            notes.add("these seem to be rows that the model was trained on, whose own labels vote in \"accuracy\"");
            JsonElement supervision = fit.contents().experiment().get("supervision");
            if (supervision == null || supervision.getAsDouble() == 0) {
                LeaveOneOut.accuracy(assignments, classes, votes, runner)
                        .ifPresent(share -> metrics.put(LeaveOneOut.METRIC, share));
            }
        }
        return new ModelMetrics(metrics, notes, seen);
    }

    /** A model knows its files only by name, and one name for one file is too common to tell by. */
    private static boolean sharesAFile(BoundModel fit, Table table) {
        return fit.contents().experiment().get("data") instanceof JsonObject data
                && data.get("path") instanceof JsonArray files
                && files.asList().stream().map(Json::plain).anyMatch(table.files()::contains);
    }

    /** The training rows in any order give each label the share that it has. Other rows do so only if all are pure. */
    private static boolean givesTheSameShares(Matrix votes, CodeLabels codeLabels) {
        return IntStream.range(0, votes.rows()).allMatch(k -> {
            double total = Arrays.stream(votes.row(k)).sum();
            double share =
                    total > 0 ? votes.get(k, (int) codeLabels.labels().get(0).get(k, 0)) / total : 0;
            return Math.abs(share - codeLabels.purity(0, k)) < 1e-9;
        });
    }

    /** Those that a page shows. */
    Map<String, Double> shown() {
        return seen ? ClassLabels.shown(metrics) : metrics;
    }
}
