package fmc.experiment.model;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.Matrix;
import fmc.api.data.Runner;
import fmc.experiment.json.Json;
import fmc.experiment.table.Digest;
import fmc.experiment.table.Table;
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
record Scores(Map<String, Double> metrics, List<String> notes, boolean seen) {
    static Scores of(Fit fit, Table table, Census census, Runner runner) {
        Map<String, Double> metrics = fit.score(census);
        List<String> notes = new ArrayList<>(fit.notes(census.rows()));
        String label = Table.present(census.rows(), fit.contents().layout().label());
        if (label == null || !metrics.containsKey(Classes.ACCURACY)) {
            return new Scores(metrics, notes, false);
        }
        Classes classes = new Classes(label, fit.marks().classes());
        List<Matrix> votes = IntStream.range(0, fit.branches().size())
                .mapToObj(b -> classes.votes(census, b))
                .toList();
        boolean seen = sharesAFile(fit, table)
                || givesTheSameShares(votes.get(0), fit.marks())
                || Json.of(Digest.of(table.rows()))
                        .equals(fit.contents().provenance().get("digest"));
        if (seen) {
            notes.add("these seem to be rows that the model was trained on, whose own labels vote in \"accuracy\"");
            JsonElement supervision = fit.contents().experiment().get("supervision");
            if (supervision == null || supervision.getAsDouble() == 0) {
                LeaveOneOut.accuracy(census, classes, votes, runner)
                        .ifPresent(share -> metrics.put(LeaveOneOut.METRIC, share));
            }
        }
        return new Scores(metrics, notes, seen);
    }

    /** A model knows its files only by name, and one name for one file is too common to tell by. */
    private static boolean sharesAFile(Fit fit, Table table) {
        return fit.contents().experiment().get("data") instanceof JsonObject data
                && data.get("path") instanceof JsonArray files
                && files.asList().stream().map(Json::plain).anyMatch(table.files()::contains);
    }

    /** The training rows in any order give each label the share that it has. Other rows do so only if all are pure. */
    private static boolean givesTheSameShares(Matrix votes, Marks marks) {
        return IntStream.range(0, votes.rows()).allMatch(k -> {
            double total = Arrays.stream(votes.row(k)).sum();
            double share = total > 0 ? votes.get(k, (int) marks.labels().get(0).get(k, 0)) / total : 0;
            return Math.abs(share - marks.purity(0, k)) < 1e-9;
        });
    }

    /** Those that a page shows. */
    Map<String, Double> shown() {
        return seen ? Classes.shown(metrics) : metrics;
    }
}
