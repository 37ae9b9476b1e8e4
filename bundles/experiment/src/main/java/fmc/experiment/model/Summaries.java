package fmc.experiment.model;

import fmc.api.Matrix;
import fmc.api.chain.Lattice;
import fmc.api.data.BlockFunction;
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
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tables about the groups that rows fall into. With branches, each line starts with its branch. */
public final class Summaries implements Scene.Tallies {
    private final Fit fit;
    private final Table table;
    private final Census census;
    private final Marks marks;

    // Both the files and the report ask for these, and each costs a pass over the rows.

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
        return census.counts(branch);
    }

    @Override
    public double[] weights(int branch) {
        return census.weights(branch);
    }

    @Override
    public Matrix medians(int branch) {
        return medians.computeIfAbsent(
                branch,
                b -> GroupMedians.of(table.rows(), census.rows(), groups(b), groupsOf(census, b, groupOfVector(b))));
    }

    private static BlockFunction<int[]> groupsOf(Census census, int branch, int[] groups) {
        return block -> Arrays.stream(census.homes(block)[branch])
                .map(vector -> vector < 0 ? -1 : groups[vector])
                .toArray();
    }

    @Override
    public long[][] fileCounts(int branch) {
        return fileCounts.computeIfAbsent(branch, b -> {
            Map<String, Integer> indices = new HashMap<>();
            files().forEach(file -> indices.put(file, indices.size()));
            String origin = table.fileColumn();
            int[] groups = groupOfVector(b);
            int width = groups(b);
            double[] counts = census.sum(b, files().size() * width, block -> {
                String[] files = origin == null ? null : Table.text(block, origin);
                return (sums, row, vector) ->
                        sums[(files == null ? 0 : indices.getOrDefault(files[row], 0)) * width + groups[vector]]++;
            });
            return IntStream.range(0, files().size())
                    .mapToObj(f -> Arrays.stream(counts, f * width, (f + 1) * width)
                            .mapToLong(Math::round)
                            .toArray())
                    .toArray(long[][]::new);
        });
    }

    private List<String> files() {
        return table.files().isEmpty() ? List.of("") : table.files();
    }

    private long[] groupSizes(int branch) {
        long[] sizes = new long[groups(branch)];
        int[] groups = groupOfVector(branch);
        long[] perCode = counts(branch);
        for (int k = 0; k < perCode.length; k++) {
            sizes[groups[k]] += perCode[k];
        }
        return sizes;
    }

    /** A line per reference vector. Its members go by their ids, or else by their indices. */
    public Content perCode(boolean withMembers) {
        Lattice lattice = fit.chain().receiver(0);
        List<String> axes = isBranched() ? List.of() : Places.names(lattice);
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
                start(csv, b).integer(k).numbers(axes.isEmpty() ? new double[0] : Places.of(lattice, k));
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
        for (Placed block : census.rows().map(placing(census, branch, id))) {
            for (int r = 0; r < block.homes().length; r++) {
                if (block.homes()[r] >= 0) {
                    members.get(block.homes()[r]).add(block.ids()[r]);
                }
            }
        }
        return members;
    }

    private record Placed(int[] homes, String[] ids) {}

    private static BlockFunction<Placed> placing(Census census, int branch, @Nullable String id) {
        return block -> new Placed(
                census.homes(block)[branch],
                id != null
                        ? Table.text(block, id)
                        : LongStream.range(block.first(), block.first() + block.rows())
                                .mapToObj(Long::toString)
                                .toArray(String[]::new));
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
            long[] sizes = groupSizes(b);
            for (int g = 0; g < sizes.length; g++) {
                start(csv, b)
                        .integer(g)
                        .integer(sizes[g])
                        .numbers(medians(b).row(g))
                        .endRow();
            }
        });
    }

    private String groupName() {
        return marks.hasClusters() ? "cluster" : "code";
    }

    private int groups(int branch) {
        return marks.hasClusters() ? marks.clusterCount() : census.size(branch);
    }

    private int[] groupOfVector(int branch) {
        return marks.hasClusters()
                ? marks.clusters()
                : IntStream.range(0, census.size(branch)).toArray();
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
