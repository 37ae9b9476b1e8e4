package fmc.model;

import fmc.api.chain.Lattice;
import fmc.api.data.BlockFunction;
import fmc.api.output.OutputColumn;
import fmc.api.output.OutputTable;
import fmc.ingest.table.Table;
import fmc.model.labels.Assignments;
import fmc.model.labels.CodeLabels;
import fmc.model.tables.BatchBuilder;
import fmc.model.tables.Batches;
import fmc.model.tables.SmallTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables about the groups that rows fall into: clusters, or else codes. With branches, each row starts with its branch. */
public final class GroupTables {
    private static final String SEPARATOR = "; ";

    private final GroupSummaries summaries;
    private final BoundModel model;
    private final Table table;
    private final Assignments assignments;
    private final CodeLabels codeLabels;

    GroupTables(GroupSummaries summaries, BoundModel model, Table table, Assignments assignments) {
        this.summaries = summaries;
        this.model = model;
        this.table = table;
        this.assignments = assignments;
        codeLabels = model.codeLabels();
    }

    private long[] groupSizes(int branch) {
        long[] sizes = new long[summaries.groups(branch)];
        int[] groups = summaries.groupOfVector(branch);
        long[] perCode = summaries.counts(branch);
        for (int k = 0; k < perCode.length; k++) {
            sizes[groups[k]] += perCode[k];
        }
        return sizes;
    }

    /** A row per reference vector. Its members go by their ids, or else by their indices. */
    public OutputTable perCode(boolean withMembers) {
        Lattice lattice = model.chain().receiver(0);
        List<OutputColumn> axes = isBranched() ? List.of() : CodePositions.columns(lattice, name -> name);
        List<OutputColumn> columns = new ArrayList<>(List.of(index("code", assignments::size)));
        columns.addAll(axes);
        columns.addAll(List.of(OutputColumn.integer("count"), OutputColumn.real("frequency")));
        if (codeLabels.hasClusters()) {
            columns.add(groupColumn());
        }
        if (codeLabels.hasLabels()) {
            columns.addAll(List.of(OutputColumn.text("label"), OutputColumn.real("purity")));
        }
        if (withMembers) {
            columns.add(OutputColumn.text("members"));
        }
        return table(columns, assignments::size, (batch, b) -> {
            long[] counts = summaries.counts(b);
            double[] weights = summaries.weights(b);
            double total = Arrays.stream(weights).sum();
            List<StringBuilder> members = withMembers ? members(b) : List.of();
            for (int k = 0; k < counts.length; k++) {
                start(batch, b).integer(k).numbers(axes.isEmpty() ? new double[0] : CodePositions.of(lattice, k));
                batch.integer(counts[k]).number(weights[k] / total);
                if (codeLabels.hasClusters()) {
                    batch.integer(codeLabels.clusters()[k]);
                }
                if (codeLabels.hasLabels()) {
                    batch.text(codeLabels.label(b, k)).number(codeLabels.purity(b, k));
                }
                if (withMembers) {
                    batch.text(members.get(k)
                            .substring(
                                    Math.min(SEPARATOR.length(), members.get(k).length())));
                }
            }
        });
    }

    /** Each reference vector's ids, with a separator before each. A string for every row could outweigh the rows. */
    private List<StringBuilder> members(int branch) {
        List<StringBuilder> members = Stream.generate(StringBuilder::new)
                .limit(assignments.size(branch))
                .toList();
        assignments.rows().inOrder(assignedIds(assignments, branch, table.id()), block -> {
            for (int r = 0; r < block.assigned().length; r++) {
                if (block.assigned()[r] >= 0) {
                    members.get(block.assigned()[r]).append(SEPARATOR).append(block.ids()[r]);
                }
            }
        });
        return members;
    }

    private record AssignedIds(int[] assigned, String[] ids) {}

    private static BlockFunction<AssignedIds> assignedIds(Assignments assignments, int branch, @Nullable String id) {
        return block -> new AssignedIds(
                assignments.vectorsOf(block)[branch],
                id != null
                        ? Table.text(block, id)
                        : LongStream.range(block.first(), block.first() + block.rows())
                                .mapToObj(Long::toString)
                                .toArray(String[]::new));
    }

    /** A row per file and group, zeros included, with the group's share of that file's rows. */
    public OutputTable counts() {
        List<OutputColumn> columns = List.of(
                OutputColumn.text("file"), groupColumn(), OutputColumn.integer("count"), OutputColumn.real("share"));
        return table(columns, b -> summaries.files().size() * summaries.groups(b), (batch, b) -> {
            long[][] counts = summaries.fileCounts(b);
            for (int f = 0; f < counts.length; f++) {
                double total = (double) Arrays.stream(counts[f]).sum();
                for (int g = 0; g < counts[f].length; g++) {
                    start(batch, b)
                            .text(summaries.files().get(f))
                            .integer(g)
                            .integer(counts[f][g])
                            .number((double) counts[f][g] / total);
                }
            }
        });
    }

    /** A row per group, with each column's weighted median in the data's units. */
    public OutputTable medians() {
        List<OutputColumn> columns = new ArrayList<>(List.of(groupColumn(), OutputColumn.integer("count")));
        table.rows().columns().forEach(name -> columns.add(OutputColumn.real(name)));
        return table(columns, summaries::groups, (batch, b) -> {
            long[] sizes = groupSizes(b);
            for (int g = 0; g < sizes.length; g++) {
                start(batch, b)
                        .integer(g)
                        .integer(sizes[g])
                        .numbers(summaries.medians(b).row(g));
            }
        });
    }

    private OutputColumn groupColumn() {
        return index(codeLabels.hasClusters() ? "cluster" : "code", summaries::groups);
    }

    /** A column that numbers things, of which each branch has so many. */
    private OutputColumn index(String name, IntUnaryOperator count) {
        return OutputColumn.integer(name, branches().map(count).max().orElseThrow() - 1L);
    }

    private IntStream branches() {
        return IntStream.range(0, model.branches().size());
    }

    private boolean isBranched() {
        return !model.branches().get(0).name().isEmpty();
    }

    private BatchBuilder start(BatchBuilder batch, int branch) {
        return isBranched() ? batch.text(model.branches().get(branch).name()) : batch;
    }

    /** {@code rows} counts a branch's rows, and {@code cells} adds them. */
    private OutputTable table(List<OutputColumn> columns, IntUnaryOperator rows, ObjIntConsumer<BatchBuilder> cells) {
        List<OutputColumn> all = new ArrayList<>(isBranched() ? List.of(OutputColumn.text("branch")) : List.of());
        all.addAll(columns);
        BatchBuilder batch = new BatchBuilder(branches().map(rows).sum(), all.size());
        branches().forEach(b -> cells.accept(batch, b));
        return new SmallTable(Batches.distinct(all), batch.build());
    }
}
