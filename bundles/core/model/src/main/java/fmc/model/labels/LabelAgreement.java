package fmc.model.labels;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.Matrix;
import fmc.api.output.OutputColumn;
import fmc.api.output.OutputTable;
import fmc.config.json.Json;
import fmc.model.tables.BatchBuilder;
import fmc.model.tables.SmallTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How well the clusters agree with the rows' labels, such as a cytometrist's gates. Rows count by their weights, and
 * those with no label do not count.
 *
 * @param matches one for each label
 * @param unscored the labels that say that a row has none
 */
public record LabelAgreement(List<Match> matches, double adjustedRandIndex, List<String> unscored) {
    public static final String F_MEASURE = "fMeasure";
    public static final String RAND = "adjustedRandIndex";

    private static final String CLUSTER_NAME = "clusterName";
    private static final Pattern NO_CLASS = Pattern.compile("(?i)un(labell?ed|gated|assigned|classified)");

    /**
     * A label and its cluster. No two labels have the same cluster, and the pairs give the greatest sum of F-measures.
     *
     * @param weight that of the label's rows
     * @param cluster −1 if no cluster with any of its rows was left for it
     * @param precision the share of the cluster's labelled rows that have the label
     * @param recall the share of the label's rows that are in the cluster
     * @param fMeasure the harmonic mean of those two
     */
    public record Match(String label, double weight, int cluster, double precision, double recall, double fMeasure) {}

    /**
     * Empty unless there are clusters and labelled rows.
     *
     * @param kept labels that are classes, even if they spell a gap or say that a row has no label
     */
    public static Optional<LabelAgreement> of(
            Assignments assignments, String column, List<String> kept, CodeLabels codeLabels) {
        ClassLabels classes = codeLabels.hasClusters()
                ? ClassLabels.of(assignments.rows(), column, kept).orElse(null)
                : null;
        if (classes == null) {
            return Optional.empty();
        }
        Matrix votes = classes.votes(assignments, 0);
        Map<String, double[]> overlaps = new LinkedHashMap<>();
        List<String> unscored = new ArrayList<>();
        for (int c = 0; c < votes.columns(); c++) {
            String label = classes.names().get(c);
            double[] overlap = new double[codeLabels.clusterCount()];
            for (int k = 0; k < votes.rows(); k++) {
                overlap[codeLabels.clusters()[k]] += votes.get(k, c);
            }
            if (NO_CLASS.matcher(label).matches() && !kept.contains(label)) {
                unscored.add(label);
            } else if (sum(overlap) > 0) {
                overlaps.put(label, overlap);
            }
        }
        double meanWeight = sum(assignments.weights(0))
                / (double) Arrays.stream(assignments.counts(0)).sum();
        return overlaps.isEmpty() ? Optional.empty() : Optional.of(of(overlaps, meanWeight, unscored));
    }

    /** From each label's weight in each cluster. The Rand index counts pairs of rows, so it needs one row's weight. */
    static LabelAgreement of(Map<String, double[]> overlaps, double rowWeight, List<String> unscored) {
        double[][] table = overlaps.values().toArray(double[][]::new);
        double[] ofLabel = Arrays.stream(table).mapToDouble(LabelAgreement::sum).toArray();
        double[] ofCluster = IntStream.range(0, table[0].length)
                .mapToDouble(
                        c -> Arrays.stream(table).mapToDouble(row -> row[c]).sum())
                .toArray();
        double[][] scores = new double[table.length][ofCluster.length];
        for (int l = 0; l < table.length; l++) {
            for (int c = 0; c < ofCluster.length; c++) {
                scores[l][c] = 2 * table[l][c] / (ofLabel[l] + ofCluster[c]);
            }
        }
        int[] chosen = BestMatching.of(scores);
        List<Match> matches = new ArrayList<>();
        for (String label : overlaps.keySet()) {
            int l = matches.size();
            int c = chosen[l];
            matches.add(
                    c == BestMatching.NONE || table[l][c] == 0
                            ? new Match(label, ofLabel[l], BestMatching.NONE, 0, 0, 0)
                            : new Match(
                                    label,
                                    ofLabel[l],
                                    c,
                                    table[l][c] / ofCluster[c],
                                    table[l][c] / ofLabel[l],
                                    scores[l][c]));
        }
        // Hubert and Arabie (1985): the pairs that are together both ways, between chance and the most there could be.
        double both = pairs(Arrays.stream(table).flatMapToDouble(Arrays::stream), rowWeight);
        double byLabel = pairs(Arrays.stream(ofLabel), rowWeight);
        double byCluster = pairs(Arrays.stream(ofCluster), rowWeight);
        double chance = byLabel * (byCluster / pairs(DoubleStream.of(sum(ofLabel)), rowWeight));
        double most = (byLabel + byCluster) / 2;
        return new LabelAgreement(matches, most > chance ? (both - chance) / (most - chance) : 1, unscored);
    }

    private static double pairs(DoubleStream weights, double rowWeight) {
        return weights.map(weight -> weight / rowWeight)
                .map(rows -> rows * Math.max(0, rows - 1) / 2)
                .sum();
    }

    private static double sum(double[] values) {
        return Arrays.stream(values).sum();
    }

    /** The mean F-measure, in which a rare label counts as much as a common one, and the adjusted Rand index. */
    public Map<String, Double> metrics() {
        Map<String, Double> metrics = new LinkedHashMap<>();
        metrics.put(
                F_MEASURE,
                matches.stream().mapToDouble(Match::fMeasure).average().orElse(0));
        metrics.put(RAND, adjustedRandIndex);
        return metrics;
    }

    public List<String> notes() {
        return unscored.stream()
                .map(label -> "rows labelled " + label + " do not count in " + F_MEASURE + " or " + RAND
                        + "; if it is a class, train with --set data.keepLabels=" + label)
                .toList();
    }

    /** The same as {@link #table}, as a list of objects. A label with no cluster has no such keys. */
    public JsonElement toJson(CodeLabels codeLabels) {
        JsonArray list = new JsonArray();
        for (Match match : matches) {
            JsonObject row = Json.object("label", match.label(), "weight", match.weight());
            if (match.cluster() != BestMatching.NONE) {
                row.addProperty("cluster", match.cluster());
                if (codeLabels.hasNames()) {
                    row.addProperty(CLUSTER_NAME, codeLabels.name(match.cluster()));
                }
            }
            row.addProperty("precision", match.precision());
            row.addProperty("recall", match.recall());
            row.addProperty(F_MEASURE, match.fMeasure());
            list.add(row);
        }
        return list;
    }

    /** A row for each label. */
    public OutputTable table(CodeLabels codeLabels) {
        List<OutputColumn> columns = new ArrayList<>(
                List.of(OutputColumn.text("label"), OutputColumn.real("weight"), OutputColumn.integer("cluster")));
        if (codeLabels.hasNames()) {
            columns.add(OutputColumn.text(CLUSTER_NAME));
        }
        Stream.of("precision", "recall", F_MEASURE).map(OutputColumn::real).forEach(columns::add);
        BatchBuilder batch = new BatchBuilder(matches.size(), columns.size());
        for (Match match : matches) {
            batch.text(match.label()).number(match.weight()).integer(match.cluster());
            if (codeLabels.hasNames()) {
                batch.text(codeLabels.name(match.cluster()));
            }
            batch.number(match.precision()).number(match.recall()).number(match.fMeasure());
        }
        return new SmallTable(columns, batch.build());
    }
}
