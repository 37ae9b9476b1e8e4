package fmc.model;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.Seeds;
import fmc.api.StageException;
import fmc.api.chain.Branch;
import fmc.api.codes.Clusterer;
import fmc.api.codes.CodeStatistics;
import fmc.api.codes.Codebook;
import fmc.api.data.Dataset;
import fmc.api.output.OutputColumn;
import fmc.api.train.FoldedChain;
import fmc.api.train.Metric;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.Simd;
import fmc.config.json.Json;
import fmc.ingest.table.Table;
import fmc.ingest.table.TrainedColumns;
import fmc.ingest.transforms.FittedTransforms;
import fmc.model.labels.Assignments;
import fmc.model.labels.ClassLabels;
import fmc.model.labels.CodeLabels;
import fmc.model.labels.LabelAgreement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A saved model's contents with its stages made from their JSON: all that it takes to work on rows. */
public record BoundModel(
        ModelContents contents, FittedTransforms fittedTransforms, FoldedChain chain, List<Metric> metrics, long seed) {
    public BoundModel with(CodeLabels codeLabels) {
        return new BoundModel(contents.with(codeLabels), fittedTransforms, chain, metrics, seed);
    }

    public BoundModel with(CodeStatistics statistics) {
        return new BoundModel(contents.with(statistics), fittedTransforms, chain, metrics, seed);
    }

    /** The same model with the clusters that a stage gives. Its experiment names that stage, which is also given as JSON. */
    public BoundModel regrouped(Clusterer clusterer, JsonElement stage) {
        CodeLabels old = codeLabels();
        InputException.checkUnder(
                "clusters",
                () -> clusterer.check(chain.state().codebooks().get(0).rows()));
        CodeLabels labels =
                new CodeLabels(old.classes(), old.labels(), cluster(clusterer).clusters(), clusterer.names());
        return new BoundModel(
                contents.with(labels).withSetting("clusters", stage), fittedTransforms, chain, metrics, seed);
    }

    /** Groups the first branch's codes. If the model keeps no statistics of them, they all count alike. */
    public Clusterer.Clustering cluster(Clusterer clusterer) {
        Matrix codebook = chain.state().codebooks().get(0);
        double[] ones = new double[codebook.rows()];
        Arrays.fill(ones, 1);
        CodeStatistics statistics =
                Objects.requireNonNullElse(contents.statistics(), CodeStatistics.ofSizes(ones, ones));
        Clusterer.Clustering found = InputException.under(
                "clusters", () -> clusterer.cluster(codebook.copy(), statistics, Seeds.derive(seed, "clusters", 0)));
        if (found.clusters().length != codebook.rows()
                || Arrays.stream(found.clusters()).anyMatch(c -> c < 0 || c >= codebook.rows())) {
            throw new StageException(
                    clusterer, "did not give each of the " + codebook.rows() + " codes a cluster, numbered from 0");
        }
        return found;
    }

    /** The same with a chain of its own. A chain remembers the last rows that it saw, and so keeps them in memory. */
    public BoundModel detached() {
        return new BoundModel(contents, fittedTransforms, chain.rewired(chain.pipeline()), metrics, seed);
    }

    CodeLabels codeLabels() {
        return contents.codeLabels();
    }

    public List<Branch> branches() {
        return chain.pipeline().branches();
    }

    /** Whether every branch has a reference vector for each code, which kernels that add or drop states prevent. */
    boolean hasVectorPerCode() {
        return IntStream.range(0, branches().size()).allMatch(b -> Assignments.hasVectorPerCode(chain, b));
    }

    /** What heads the columns' medians in a table, as the experiment's {@code headings} says. */
    List<String> headings() {
        return Json.of("markers").equals(contents.experiment().get("headings"))
                ? TrainedColumns.headings(contents.layout().numbers())
                : contents.layout().columns();
    }

    /** A column for each branch's code. */
    List<OutputColumn> codeColumns() {
        return branches().stream()
                .map(branch -> OutputColumn.integer(
                        branch.qualify("code"), branch.lattice().size() - 1L))
                .toList();
    }

    /** A column for each branch's received code, which is the index of a reference vector. */
    List<OutputColumn> receivedColumns() {
        return IntStream.range(0, branches().size())
                .mapToObj(b -> OutputColumn.integer(
                        branches().get(b).qualify("received"),
                        chain.state().codebooks().get(b).rows() - 1L))
                .toList();
    }

    /** Transforms new rows, and checks that the chain can take them. */
    public Dataset transformAndCheck(Dataset rows) {
        Dataset transformed = fittedTransforms.apply(rows);
        chain.check(transformed);
        return transformed;
    }

    public Assignments assignments(Dataset transformed) {
        return new Assignments(chain, transformed, seed);
    }

    public void checkMetrics(Dataset rows) {
        for (int m = 0; m < metrics.size(); m++) {
            Metric metric = metrics.get(m);
            InputException.checkUnder("metrics." + m, () -> metric.check(chain, rows));
        }
    }

    /** Every metric, on the rows that have been assigned. */
    public Map<String, Double> score(Assignments assignments) {
        return score(assignments, chain.metrics(assignments.rows(), seed));
    }

    /** The same, given the chain's own metrics. */
    public Map<String, Double> score(Assignments assignments, Map<String, Double> standard) {
        Dataset rows = assignments.rows();
        checkMetrics(rows);
        Map<String, Double> scores = new LinkedHashMap<>(standard);
        scores.putIfAbsent(
                "rate",
                branches().stream()
                        .mapToDouble(branch -> bits(branch.lattice().size()))
                        .sum());
        String label = Table.present(rows, contents.layout().label());
        if (label != null && codeLabels().hasLabels()) {
            scores.putAll(ClassLabels.scores(assignments, label, codeLabels()));
        }
        for (int m = 0; m < metrics.size(); m++) {
            Metric metric = metrics.get(m);
            new TreeMap<>(InputException.under("metrics." + m, () -> metric.measure(chain, rows, seed)))
                    .forEach((name, value) -> {
                        if (!Double.isFinite(value)) {
                            throw new StageException(metric, "gave " + value + " for " + name);
                        }
                        scores.put(name, value);
                    });
        }
        return scores;
    }

    /** How the clusters agree with a label of the assigned rows, if there are both. */
    public Optional<LabelAgreement> agreement(Assignments assignments, TrainedColumns.@Nullable Field label) {
        String column = Table.present(assignments.rows(), label);
        JsonElement given = contents.experiment().getAsJsonObject("data").get("keepLabels");
        List<String> kept = given instanceof JsonArray list
                ? Json.strings(list)
                : Stream.ofNullable(given).map(JsonElement::getAsString).toList();
        return column == null ? Optional.empty() : LabelAgreement.of(assignments, column, kept, codeLabels());
    }

    /** What the user should know about these transformed rows. */
    public List<String> notes(Dataset rows) {
        List<String> notes = new ArrayList<>(chain.notes(rows));
        String label = Table.present(rows, contents.layout().label());
        if (label != null && codeLabels().hasLabels()) {
            notes.addAll(ClassLabels.notes(rows, label, codeLabels().classes()));
        }
        return notes;
    }

    /** log₂, exact for a power of two. */
    private static double bits(int codes) {
        return Integer.bitCount(codes) == 1 ? Integer.numberOfTrailingZeros(codes) : Math.log(codes) / Math.log(2);
    }

    /** A branch's reference vectors, as near to the data's units as the transforms allow. */
    public FittedTransforms.Vectors codebook(int branch) {
        if (chain.pipeline().decodesByAdding()) {
            return fittedTransforms.backAsSummands(chain.summands(branch), branch == 0);
        }
        return fittedTransforms.back(
                branches().get(branch).namesIn(fittedTransforms.columns()),
                chain.state().codebooks().get(branch));
    }

    /** Those vectors with their places and labels. */
    Codebook labelledCodebook(int branch, FittedTransforms.Vectors vectors) {
        List<String> labels = IntStream.range(
                        0, codeLabels().hasLabels() ? vectors.values().rows() : 0)
                .mapToObj(k -> codeLabels().label(branch, k))
                .toList();
        return new Codebook(
                vectors.columns(),
                vectors.values(),
                chain.receiver(branch),
                labels,
                fittedTransforms.describe(contents.layout().grids(), vectors));
    }

    /** The rows that reference vectors stand for, given by branch and row. A row with no code is all NaN. */
    FittedTransforms.Vectors decode(int[][] vectors) {
        List<String> all = fittedTransforms.columns();
        Matrix rows = new Matrix(vectors[0].length, all.size());
        if (chain.pipeline().decodesByAdding()) {
            IntStream.range(0, vectors.length).forEach(b -> addSummands(chain.summands(b), vectors[b], rows));
            return fittedTransforms.back(all, rows);
        }
        Arrays.fill(rows.values(), Double.NaN);
        for (int b = 0; b < vectors.length; b++) {
            int[] columns = branches().get(b).columnsIn(all);
            Matrix codebook = chain.state().codebooks().get(b);
            for (int r = 0; r < rows.rows(); r++) {
                for (int c = 0; c < columns.length && vectors[b][r] >= 0; c++) {
                    rows.set(r, columns[c], codebook.get(vectors[b][r], c));
                }
            }
        }
        return fittedTransforms.back(all, rows);
    }

    private static void addSummands(Matrix summands, int[] chosen, Matrix rows) {
        int width = rows.columns();
        Arithmetic arithmetic = Simd.forWork(64.0 * rows.values().length);
        for (int r = 0; r < chosen.length; r++) {
            if (chosen[r] < 0) {
                Arrays.fill(rows.values(), r * width, (r + 1) * width, Double.NaN);
            } else {
                int from = Objects.checkIndex(chosen[r], summands.rows()) * width;
                arithmetic.addScaled(1, summands.values(), from, rows.values(), r * width, width);
            }
        }
    }

    /** The indices of the rows from one up to another, by branch and then by row. */
    static int[][] between(int[][] vectors, int from, int to) {
        return Arrays.stream(vectors)
                .map(branch -> Arrays.copyOfRange(branch, from, to))
                .toArray(int[][]::new);
    }

    /** The columns and the space that {@link #decode} gives. */
    FittedTransforms.Vectors decoded() {
        return decode(new int[branches().size()][0]);
    }
}
