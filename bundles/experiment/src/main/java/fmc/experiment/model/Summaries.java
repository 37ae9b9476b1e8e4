package fmc.experiment.model;

import fmc.api.Matrix;
import fmc.api.chain.Lattice;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.charts.Scene;
import fmc.experiment.files.Content;
import fmc.experiment.table.Table;
import fmc.formats.CsvWriter;
import fmc.formats.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;

/** Tables about the groups that rows fall into. With branches, each line starts with its branch. */
public final class Summaries implements Scene.Tallies {
    private final Fit fit;
    private final Table table;
    private final Census census;
    private final Marks marks;

    // Both the files and the report ask for these, and each costs a pass over the rows.
    private final Map<Integer, long[]> counts = new HashMap<>();
    private final Map<Integer, double[]> weights = new HashMap<>();
    private final Map<Integer, Matrix> medians = new HashMap<>();
    private final Map<Integer, long[][]> fileCounts = new HashMap<>();

    /** The census is of the table's rows. */
    public Summaries(Fit fit, Table table, Census census) {
        this.fit = fit;
        this.table = table;
        this.census = census;
        marks = fit.marks();
    }

    @Override
    public long[] counts(int branch) {
        return counts.computeIfAbsent(branch, b -> {
            long[] found = new long[census.size(b)];
            census.forEach(b, (block, row, vector) -> found[vector]++);
            return found;
        });
    }

    @Override
    public double[] weights(int branch) {
        return weights.computeIfAbsent(branch, census::weights);
    }

    @Override
    public Matrix medians(int branch) {
        return medians.computeIfAbsent(branch, b -> {
            Dataset raw = table.rows();
            int[] sizes = groupSizes(b);
            return Matrix.of(raw.runner()
                            .map(raw.width(), column -> columnMedians(b, column, sizes))
                            .toArray(double[][]::new))
                    .transpose();
        });
    }

    @Override
    public long[][] fileCounts(int branch) {
        return fileCounts.computeIfAbsent(branch, b -> {
            Map<String, Integer> indices = new HashMap<>();
            files().forEach(file -> indices.put(file, indices.size()));
            String origin = table.fileColumn();
            long[][] found = new long[files().size()][groups(b)];
            census.forEach(
                    b,
                    (block, row, vector) ->
                            found[origin == null ? 0 : indices.getOrDefault(Table.text(block, origin)[row], 0)][
                                    group(vector)]++);
            return found;
        });
    }

    private List<String> files() {
        return table.files().isEmpty() ? List.of("") : table.files();
    }

    private int[] groupSizes(int branch) {
        int[] sizes = new int[groups(branch)];
        long[] perCode = counts(branch);
        for (int k = 0; k < perCode.length; k++) {
            sizes[group(k)] += (int) perCode[k];
        }
        return sizes;
    }

    /** A line per reference vector. Its members go by their ids, or else by their indices. */
    public Content perCode(boolean withMembers) {
        Lattice lattice = fit.chain().receiver(0);
        List<String> axes = isBranched() ? List.of() : lattice.coordinates();
        List<String> header = Stream.of(
                        List.of("code"),
                        axes,
                        List.of("count", "frequency"),
                        marks.hasClusters() ? List.of("cluster") : List.<String>of(),
                        marks.hasLabels() ? List.of("label", "purity") : List.<String>of(),
                        withMembers ? List.of("members") : List.<String>of())
                .flatMap(List::stream)
                .toList();
        return table(header, (csv, b) -> {
            long[] counts = counts(b);
            double[] weights = weights(b);
            double total = Arrays.stream(weights).sum();
            List<List<String>> members = withMembers ? members(b) : List.of();
            for (int k = 0; k < counts.length; k++) {
                start(csv, b).integer(k).numbers(axes.isEmpty() ? new double[0] : lattice.position(k));
                csv.integer(counts[k]).number(weights[k] / total);
                if (marks.hasClusters()) {
                    csv.integer(marks.clusters()[k]);
                }
                if (marks.hasLabels()) {
                    csv.text(marks.label(b, k)).number(marks.purity(b, k));
                }
                if (withMembers) {
                    csv.text(String.join("; ", members.get(k)));
                }
                csv.endRow();
            }
        });
    }

    private List<List<String>> members(int branch) {
        List<List<String>> members = Stream.<List<String>>generate(ArrayList::new)
                .limit(census.size(branch))
                .toList();
        String id = table.id();
        census.forEach(
                branch,
                (block, row, vector) -> members.get(vector)
                        .add(id == null ? Long.toString(block.first() + row) : Table.text(block, id)[row]));
        return members;
    }

    /** A line per file and group, zeros included, with the group's share of that file's rows. */
    public Content counts() {
        return table(List.of("file", groupName(), "count", "share"), (csv, b) -> {
            long[][] counts = fileCounts(b);
            for (int f = 0; f < counts.length; f++) {
                double total = (double) Arrays.stream(counts[f]).sum();
                for (int g = 0; g < counts[f].length; g++) {
                    start(csv, b)
                            .text(files().get(f))
                            .integer(g)
                            .integer(counts[f][g])
                            .number((double) counts[f][g] / total)
                            .endRow();
                }
            }
        });
    }

    /** A line per group, with each column's weighted median in the data's units. */
    public Content medians() {
        List<String> header = new ArrayList<>(List.of(groupName(), "count"));
        header.addAll(table.rows().columns());
        return table(header, (csv, b) -> {
            int[] sizes = groupSizes(b);
            for (int g = 0; g < sizes.length; g++) {
                start(csv, b)
                        .integer(g)
                        .integer(sizes[g])
                        .numbers(medians(b).row(g))
                        .endRow();
            }
        });
    }

    private double[] columnMedians(int branch, int column, int[] counts) {
        List<Median> groups = Arrays.stream(counts).mapToObj(Median::new).toList();
        List<Block> raw = table.rows().blocks();
        census.forEach(
                branch,
                (block, row, vector) -> groups.get(group(vector))
                        .add(raw.get((int) (block.first() / Block.ROWS)).get(row, column), block.weight(row)));
        return groups.stream().mapToDouble(Median::value).toArray();
    }

    private String groupName() {
        return marks.hasClusters() ? "cluster" : "code";
    }

    private int groups(int branch) {
        return marks.hasClusters() ? marks.clusterCount() : census.size(branch);
    }

    private int group(int vector) {
        return marks.hasClusters() ? marks.clusters()[vector] : vector;
    }

    private boolean isBranched() {
        return !fit.branches().get(0).name().isEmpty();
    }

    private CsvWriter start(CsvWriter csv, int branch) {
        return isBranched() ? csv.text(fit.branches().get(branch).name()) : csv;
    }

    private Content table(List<String> header, ObjIntConsumer<CsvWriter> lines) {
        return out -> {
            CsvWriter csv = new CsvWriter()
                    .header(Names.distinct(
                            Stream.concat(isBranched() ? Stream.of("branch") : Stream.empty(), header.stream())
                                    .toList()));
            for (int b = 0; b < fit.branches().size(); b++) {
                lines.accept(csv, b);
            }
            csv.drainTo(out);
        };
    }
}
