package fmc.experiment.model;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.StageException;
import fmc.api.chain.Branch;
import fmc.api.codes.Codebook;
import fmc.api.data.Dataset;
import fmc.api.train.FoldedChain;
import fmc.api.train.Metric;
import fmc.experiment.table.Preparation;
import fmc.experiment.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** A model's contents with their stages bound: all that it takes to work on rows. */
public record Fit(Contents contents, Preparation preparation, FoldedChain chain, List<Metric> metrics, long seed) {
    public Fit with(Marks marks) {
        return new Fit(contents.with(marks), preparation, chain, metrics, seed);
    }

    Marks marks() {
        return contents.marks();
    }

    public List<Branch> branches() {
        return chain.pipeline().branches();
    }

    /** Transforms new rows, and checks that the chain can take them. */
    public Dataset admit(Dataset rows) {
        Dataset transformed = preparation.apply(rows);
        chain.check(transformed);
        return transformed;
    }

    public Census census(Dataset transformed) {
        return new Census(chain, transformed, seed);
    }

    public void checkMetrics(Dataset rows) {
        for (int m = 0; m < metrics.size(); m++) {
            Metric metric = metrics.get(m);
            InputException.checkUnder("metrics." + m, () -> metric.check(chain, rows));
        }
    }

    /** Every metric, on the rows of a census. */
    public Map<String, Double> score(Census census) {
        return score(census, chain.metrics(census.rows(), seed));
    }

    /** The same, given the chain's own metrics. */
    public Map<String, Double> score(Census census, Map<String, Double> standard) {
        Dataset rows = census.rows();
        checkMetrics(rows);
        Map<String, Double> scores = new LinkedHashMap<>(standard);
        scores.putIfAbsent(
                "rate",
                branches().stream()
                        .mapToDouble(branch -> bits(branch.lattice().size()))
                        .sum());
        String label = Table.present(rows, contents.layout().label());
        if (label != null && marks().hasLabels()) {
            scores.putAll(Classes.scores(census, label, marks()));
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

    /** What the user should know about these transformed rows. */
    public List<String> notes(Dataset rows) {
        List<String> notes = new ArrayList<>(chain.notes(rows));
        String label = Table.present(rows, contents.layout().label());
        if (label != null && marks().hasLabels()) {
            notes.addAll(Classes.notes(rows, label, marks().classes()));
        }
        return notes;
    }

    /** log₂, exact for a power of two. */
    private static double bits(int codes) {
        return Integer.bitCount(codes) == 1 ? Integer.numberOfTrailingZeros(codes) : Math.log(codes) / Math.log(2);
    }

    /** A branch's reference vectors, as near to the data's units as the transforms allow. */
    public Preparation.Vectors codebook(int branch) {
        return preparation.back(
                branches().get(branch).namesIn(preparation.columns()),
                chain.state().codebooks().get(branch));
    }

    /** Those vectors with their places and labels. */
    Codebook labelled(int branch, Preparation.Vectors vectors) {
        List<String> labels = IntStream.range(
                        0, marks().hasLabels() ? vectors.values().rows() : 0)
                .mapToObj(k -> marks().label(branch, k))
                .toList();
        return new Codebook(vectors.columns(), vectors.values(), chain.receiver(branch), labels);
    }

    /** The rows that reference vectors stand for, given by branch and row. A row with no code is all NaN. */
    Preparation.Vectors decode(int[][] vectors) {
        List<String> all = preparation.columns();
        Matrix rows = new Matrix(vectors[0].length, all.size());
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
        return preparation.back(all, rows);
    }

    /** Those of some consecutive rows, among indices by branch and row. */
    static int[][] between(int[][] vectors, int from, int to) {
        return Arrays.stream(vectors)
                .map(branch -> Arrays.copyOfRange(branch, from, to))
                .toArray(int[][]::new);
    }

    /** The columns and the space that {@link #decode} gives. */
    Preparation.Vectors decoded() {
        return decode(new int[branches().size()][0]);
    }
}
