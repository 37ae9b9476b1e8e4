package fmc.model;

import com.google.gson.JsonObject;
import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.data.BlockFunction;
import fmc.contracts.charts.ChartInput;
import fmc.contracts.charts.TimeStatistics;
import fmc.ingest.table.Table;
import fmc.model.labels.Assignments;
import fmc.model.labels.CodeLabels;
import fmc.model.medians.GroupMedians;
import fmc.model.time.RowsInTime;
import fmc.model.time.TimeTables;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The counts and medians of the groups that rows fall into: clusters, or else codes. Each is worked out once. */
public final class GroupSummaries implements ChartInput.GroupStatistics {
    private final BoundModel model;
    private final Table table;
    private final Assignments assignments;
    private final CodeLabels codeLabels;

    // Both the files and the report ask for these, and each costs a pass over the rows.

    private final Map<Integer, Matrix> medians = new HashMap<>();
    private final Map<Integer, long[][]> fileCounts = new HashMap<>();

    private final Map<Boolean, Optional<TimeStatistics>> inTime = new HashMap<>();

    /** The summaries of these rows together with any that were held out. */
    private GroupSummaries unbroken = this;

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
                branch, b -> GroupMedians.of(table.rows(), assignments.rows(), groups(b), groupsOf(b)));
    }

    @Override
    public BlockFunction<int[]> groupsOf(int branch) {
        return groupsOf(assignments, branch, groupOfVector(branch));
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

    /** Takes the statistics in time from all the rows, since holding some out would break the spells. */
    public GroupSummaries amongAll(@Nullable GroupSummaries everyRow) {
        unbroken = everyRow == null ? this : everyRow;
        return this;
    }

    @Override
    public Optional<TimeStatistics> inTime() {
        return unbroken.hasFewGroups() ? unbroken.countInTime(false) : Optional.empty();
    }

    private boolean hasFewGroups() {
        return model.branches().size() == 1 && groups(0) <= RowsInTime.MOST_GROUPS;
    }

    private Optional<TimeStatistics> countInTime(boolean inOrder) {
        return inTime.computeIfAbsent(
                inOrder, assumed -> RowsInTime.of(table, assignments.rows(), groups(0), groupsOf(0), assumed));
    }

    /** The tables in time, if the rows have dates or are said to be in order. */
    public Optional<TimeTables> knownTimeTables() {
        return inTime().map(this::asTables);
    }

    /** The tables in time, for a user who asks for one. Rows with no dates are taken in their order. */
    TimeTables timeTables() {
        if (!hasFewGroups()) {
            throw new InputException("tables in time need one codebook, with at most " + RowsInTime.MOST_GROUPS
                    + " codes or clusters; train with --clusters, or with fewer codes");
        }
        return asTables(countInTime(true).orElseThrow());
    }

    private TimeTables asTables(TimeStatistics statistics) {
        return new TimeTables(statistics, codeLabels.hasClusters() ? "cluster" : "code");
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

    /** What the charts need, with these rows. */
    public ChartInput chartInput(JsonObject facts, ChartInput.TrainingHistory training) {
        return ChartInputs.of(facts, model, training, ChartInputs.rows(model, table.rows(), assignments.rows()), this);
    }

    public GroupTables tables() {
        return new GroupTables(this, model, table, assignments);
    }
}
