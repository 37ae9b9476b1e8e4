package fmc.model.labels;

import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Runner;
import fmc.compute.search.WinnerSearch;
import fmc.compute.simd.Simd;
import fmc.compute.stats.BiasedCodebook;
import fmc.formats.cells.Cells;
import fmc.formats.sheet.DistinctWords;
import fmc.ingest.table.Table;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The labels of some rows: what each reference vector stands for, and how well that predicts. */
public final class ClassLabels implements Serializable {
    private static final long serialVersionUID = 1;
    /** With more distinct labels, a column is a measurement or an id rather than a class. */
    public static final int LIMIT = 1000;

    public static final String ACCURACY = "accuracy";
    public static final String COMMONEST = "commonestClassShare";

    private final String column;
    private final List<String> names;
    private final Map<String, Integer> indices = new HashMap<>();

    public ClassLabels(String column, List<String> names) {
        this.column = column;
        this.names = names;
        names.forEach(name -> indices.put(name, indices.size()));
    }

    /** The classes in a column of text, if there are any and not too many. {@code kept} are classes even if they spell a gap. */
    public static Optional<ClassLabels> of(Dataset rows, String column, List<String> kept) {
        Set<String> seen = DistinctWords.of(rows, 2 * LIMIT, block -> {
            String[] labels = Table.text(block, column);
            return IntStream.range(0, labels.length)
                    .filter(r -> block.weight(r) > 0)
                    .mapToObj(r -> labels[r]);
        });
        List<String> names = seen.stream()
                .filter(name -> !Cells.isMissing(name) || kept.contains(name))
                .map(Cells::category)
                .distinct()
                .sorted()
                .toList();
        return names.isEmpty() || names.size() > LIMIT || seen.size() > 2 * LIMIT
                ? Optional.empty()
                : Optional.of(new ClassLabels(column, names));
    }

    public List<String> names() {
        return names;
    }

    /** Each row's class, or −1. */
    public int[] in(Block block) {
        return Arrays.stream(Table.text(block, column))
                .mapToInt(label -> indices.getOrDefault(Cells.category(label), -1))
                .toArray();
    }

    /** The weight of each class (a column) at each reference vector (a row). */
    public Matrix votes(Assignments assignments, int branch) {
        int size = assignments.size(branch);
        return new Matrix(size, names.size(), assignments.sum(branch, size * names.size(), block -> {
            int[] classes = in(block);
            return (votes, row, vector) -> {
                if (classes[row] >= 0) {
                    votes[vector * names.size() + classes[row]] += block.weight(row);
                }
            };
        }));
    }

    /** Each reference vector's commonest class and its share, as {@link CodeLabels} keeps them. A vector with no votes takes the class of the nearest that has some. */
    public static Matrix majorityLabels(Matrix votes, Matrix codebook, Runner runner) {
        Matrix labels = new Matrix(votes.rows(), 2);
        for (int k = 0; k < votes.rows(); k++) {
            int best = 0;
            double total = 0;
            for (int c = 0; c < votes.columns(); c++) {
                best = votes.get(k, c) > votes.get(k, best) ? c : best;
                total += votes.get(k, c);
            }
            labels.setRow(k, new double[] {best, total > 0 ? votes.get(k, best) / total : 0});
        }
        int[] voted = IntStream.range(0, votes.rows())
                .filter(k -> labels.get(k, 1) > 0)
                .toArray();
        if (voted.length > 0 && voted.length < votes.rows()) {
            int[] nearest = nearestOther(codebook, voted, runner);
            for (int k = 0; k < votes.rows(); k++) {
                if (labels.get(k, 1) == 0) {
                    labels.set(k, 0, labels.get(nearest[k], 0));
                }
            }
        }
        return labels;
    }

    /** For each reference vector, the nearest of some chosen ones other than itself; −1 if there is none. */
    static int[] nearestOther(Matrix codebook, int[] chosen, Runner runner) {
        List<Block> vectors = Block.split(codebook, null);
        WinnerSearch search = new WinnerSearch(
                new BiasedCodebook(Matrix.byRow(chosen.length, i -> codebook.row(chosen[i]))),
                vectors.get(0),
                codebook.rows(),
                Simd.forWork((double) chosen.length * codebook.values().length));
        List<int[][]> found = runner.map(vectors.size(), b -> search.twoBest(vectors.get(b)));
        return IntStream.range(0, codebook.rows())
                .map(k -> Stream.of(found.get(k / Block.ROWS))
                        .mapToInt(ranked -> ranked[k % Block.ROWS])
                        .filter(i -> i >= 0 && chosen[i] != k)
                        .map(i -> chosen[i])
                        .findFirst()
                        .orElse(-1))
                .toArray();
    }

    /**
     * Of the labelled rows with a code, by weight: the share whose class is predicted, and the share in the commonest of
     * the model's classes. Empty if there are no such rows.
     */
    public static Map<String, Double> scores(Assignments assignments, String column, CodeLabels codeLabels) {
        ClassLabels classes = new ClassLabels(column, codeLabels.classes());
        double[] sums = assignments.rows().sum(2 + codeLabels.classes().size(), (own, block) -> {
            String[] labels = Table.text(block, column);
            int[] truths = classes.in(block);
            int[][] assigned = assignments.vectorsOf(block);
            for (int r = 0; r < labels.length; r++) {
                String predicted = codeLabels.predict(assigned, r);
                if (!predicted.isEmpty()
                        && (!Cells.isMissing(labels[r]) || codeLabels.classes().contains(labels[r]))) {
                    own[0] += predicted.equals(Cells.category(labels[r])) ? block.weight(r) : 0;
                    own[1] += block.weight(r);
                    if (truths[r] >= 0) {
                        own[2 + truths[r]] += block.weight(r);
                    }
                }
            }
        });
        Map<String, Double> scores = new LinkedHashMap<>();
        if (sums[1] > 0) {
            scores.put(ACCURACY, sums[0] / sums[1]);
            scores.put(COMMONEST, Arrays.stream(sums, 2, sums.length).max().orElse(0) / sums[1]);
        }
        return scores;
    }

    /** The metrics to show of rows that the model was trained on: all but the accuracy that their own labels voted for. */
    public static Map<String, Double> shown(Map<String, Double> metrics) {
        Map<String, Double> shown = new LinkedHashMap<>(metrics);
        shown.remove(ACCURACY);
        return shown;
    }

    /** What to say about labels that are not what they may seem, given a model's classes. */
    public static List<String> notes(Dataset rows, String column, List<String> classes) {
        Map<LabelKind, String> examples = examples(rows, column, new HashSet<>(classes));
        String unknown = examples.get(LabelKind.UNKNOWN);
        String gap = examples.get(LabelKind.GAP);
        List<String> notes = new ArrayList<>();
        if (unknown != null && !examples.containsKey(LabelKind.KNOWN)) {
            notes.add("no label in \"" + column
                    + "\" is a class that the model knows, so accuracy means nothing: the data has "
                    + Cells.show(unknown) + ", and the model has " + Table.listed(classes));
        }
        if (gap != null) {
            notes.add("rows labelled " + gap
                    + " count as having no label; if it is a class, train with --set data.keepLabels=" + gap);
        }
        return notes;
    }

    private enum LabelKind {
        KNOWN,
        UNKNOWN,
        GAP
    }

    /** One label of each kind that the rows have, the last in the alphabet. Empty labels are left out. */
    private static Map<LabelKind, String> examples(Dataset rows, String column, Set<String> known) {
        Map<LabelKind, String> examples = new EnumMap<>(LabelKind.class);
        rows.inOrder(
                block -> {
                    Map<LabelKind, String> own = new EnumMap<>(LabelKind.class);
                    for (String label : new HashSet<>(Arrays.asList(Table.text(block, column)))) {
                        if (known.contains(Cells.category(label))) {
                            own.merge(LabelKind.KNOWN, label, ClassLabels::later);
                        } else if (!label.isEmpty()) {
                            own.merge(
                                    Cells.isMissing(label) ? LabelKind.GAP : LabelKind.UNKNOWN,
                                    label,
                                    ClassLabels::later);
                        }
                    }
                    return own;
                },
                own -> own.forEach((kind, label) -> examples.merge(kind, label, ClassLabels::later)));
        return examples;
    }

    private static String later(String one, String other) {
        return one.compareTo(other) > 0 ? one : other;
    }
}
