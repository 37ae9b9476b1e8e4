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
import fmc.model.labels.LabelAgreement;
import fmc.model.labels.LeaveOneOut;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A saved model's metrics on some rows, which may be those that labelled its codes.
 *
 * @param onTrainingRows whether they seem to be
 */
record ModelMetrics(
        Map<String, Double> metrics, Optional<LabelAgreement> agreement, List<String> notes, boolean onTrainingRows) {
    static ModelMetrics of(BoundModel model, Table table, Assignments assignments, Runner runner) {
        Map<String, Double> metrics = model.score(assignments);
        List<String> notes = new ArrayList<>(model.notes(assignments.rows()));
        Optional<LabelAgreement> agreement =
                model.agreement(assignments, table.layout().label());
        agreement.ifPresent(found -> {
            metrics.putAll(found.metrics());
            notes.addAll(found.notes());
        });
        String label =
                Table.present(assignments.rows(), model.contents().layout().label());
        if (label == null || !metrics.containsKey(ClassLabels.ACCURACY)) {
            return new ModelMetrics(metrics, agreement, notes, false);
        }
        ClassLabels classes = new ClassLabels(label, model.codeLabels().classes());
        List<Matrix> votes = IntStream.range(0, model.branches().size())
                .mapToObj(b -> classes.votes(assignments, b))
                .toList();
        boolean onTrainingRows = sharesAFile(model, table)
                || givesTheSameShares(votes.get(0), model.codeLabels())
                || Json.of(RowChecksum.of(table.rows()))
                        .equals(model.contents().provenance().get("digest"));
        if (onTrainingRows) {
            notes.add("these seem to be rows that the model was trained on, whose own labels vote in \"accuracy\"");
            JsonElement supervision = model.contents().experiment().get("supervision");
            if (supervision == null || supervision.getAsDouble() == 0) {
                LeaveOneOut.accuracy(assignments, classes, votes, runner)
                        .ifPresent(share -> metrics.put(LeaveOneOut.METRIC, share));
            }
        }
        return new ModelMetrics(metrics, agreement, notes, onTrainingRows);
    }

    /** A model knows its files only by name, and one name for one file is too common to tell by. */
    private static boolean sharesAFile(BoundModel model, Table table) {
        return model.contents().experiment().get("data") instanceof JsonObject data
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
        return onTrainingRows ? ClassLabels.shown(metrics) : metrics;
    }
}
