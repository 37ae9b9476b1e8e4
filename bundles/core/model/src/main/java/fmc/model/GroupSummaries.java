package fmc.model;

import fmc.api.Matrix;
import fmc.api.data.BlockFunction;
import fmc.contracts.charts.ChartInput;
import fmc.ingest.table.Table;
import fmc.model.labels.Assignments;
import fmc.model.labels.CodeLabels;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The counts and medians of the groups that rows fall into: clusters, or else codes. Each is worked out once. */
public final class GroupSummaries implements ChartInput.GroupStatistics {
    private final BoundModel model;
    private final Table table;
    private final Assignments assignments;
    private final CodeLabels codeLabels;

    // Both the files and the report ask for these, and each costs a pass over the rows.

    private final Map<Integer, Matrix> medians = new HashMap<>();
    private final Map<Integer, long[][]> fileCounts = new HashMap<>();

    /** The assignments are those of the table's rows, transformed. */
    public GroupSummaries(BoundModel model, Table table, Assignments assignments) {
        this.model = model;
        this.table = table;
        this.assignments = assignments;
        codeLabels = model.codeLabels();
    }

    @Override
    public long[] counts(int branch) {
        return assignments.counts(branch);
    }

    @Override
    public double[] weights(int branch) {
        return assignments.weights(branch);
    }

    @Override
    public Matrix medians(int branch) {
        return medians.computeIfAbsent(
                branch,
                b -> GroupMedians.of(
                        table.rows(), assignments.rows(), groups(b), groupsOf(assignments, b, groupOfVector(b))));
    }

    private static BlockFunction<int[]> groupsOf(Assignments assignments, int branch, int[] groups) {
        return block -> Arrays.stream(assignments.vectorsOf(block)[branch])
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
            double[] counts = assignments.sum(b, files().size() * width, block -> {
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

    private int groups(int branch) {
        return new GroupColumns(model).count(branch);
    }

    int[] groupOfVector(int branch) {
        return codeLabels.hasClusters()
                ? codeLabels.clusters()
                : IntStream.range(0, assignments.size(branch)).toArray();
    }

    public GroupTables tables() {
        return new GroupTables(this, model, table, assignments);
    }
}
