package fmc.experiment.model;

import fmc.api.Matrix;
import fmc.api.data.BlockFunction;
import fmc.charts.Scene;
import fmc.experiment.table.Table;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The numbers about the groups that rows fall into. */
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

    List<String> files() {
        return table.files().isEmpty() ? List.of("") : table.files();
    }

    int groups(int branch) {
        return marks.hasClusters() ? marks.clusterCount() : census.size(branch);
    }

    int[] groupOfVector(int branch) {
        return marks.hasClusters()
                ? marks.clusters()
                : IntStream.range(0, census.size(branch)).toArray();
    }

    public GroupTables tables() {
        return new GroupTables(this, fit, table, census);
    }
}
