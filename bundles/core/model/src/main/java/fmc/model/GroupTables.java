package fmc.model;

import fmc.api.chain.Lattice;
import fmc.api.data.BlockFunction;
import fmc.api.output.OutputColumn;
import fmc.api.output.OutputTable;
import fmc.ingest.table.Table;
import fmc.model.labels.Assignments;
import fmc.model.labels.CodeLabels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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
    private final GroupColumns groups;

    GroupTables(GroupSummaries summaries, BoundModel model, Table table, Assignments assignments) {
        this.summaries = summaries;
        this.model = model;
        this.table = table;
        this.assignments = assignments;
        codeLabels = model.codeLabels();
        groups = new GroupColumns(model);
    }

    private long[] groupSizes(int branch) {
        long[] sizes = new long[groups.count(branch)];
        int[] groupOf = summaries.groupOfVector(branch);
        long[] perCode = summaries.counts(branch);
        for (int k = 0; k < perCode.length; k++) {
            sizes[groupOf[k]] += perCode[k];
        }
        return sizes;
    }

    /** A row per reference vector. Its members go by their ids, or else by their indices. */
    public OutputTable perCode(boolean withMembers) {
        Lattice lattice = model.chain().receiver(0);
        List<OutputColumn> axes = groups.isBranched() ? List.of() : CodePositions.columns(lattice, name -> name);
        List<OutputColumn> columns = new ArrayList<>(List.of(groups.index("code", assignments::size)));
        columns.addAll(axes);
        columns.addAll(List.of(OutputColumn.integer("count"), OutputColumn.real("frequency")));
        if (codeLabels.hasClusters()) {
            columns.addAll(groups.columns());
        }
        if (codeLabels.hasLabels()) {
            columns.addAll(List.of(OutputColumn.text("label"), OutputColumn.real("purity")));
        }
        if (withMembers) {
            columns.add(OutputColumn.text("members"));
        }
        return groups.table(columns, assignments::size, (batch, b) -> {
            long[] counts = summaries.counts(b);
            double[] weights = summaries.weights(b);
            double total = Arrays.stream(weights).sum();
            List<StringBuilder> members = withMembers ? members(b) : List.of();
            for (int k = 0; k < counts.length; k++) {
                groups.start(batch, b)
                        .integer(k)
                        .numbers(axes.isEmpty() ? new double[0] : CodePositions.of(lattice, k));
                batch.integer(counts[k]).number(weights[k] / total);
                if (codeLabels.hasClusters()) {
                    groups.add(batch, codeLabels.clusters()[k]);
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
        List<OutputColumn> columns = new ArrayList<>(List.of(OutputColumn.text("file")));
        columns.addAll(groups.columns());
        columns.addAll(List.of(OutputColumn.integer("count"), OutputColumn.real("share")));
        return groups.table(columns, b -> summaries.files().size() * groups.count(b), (batch, b) -> {
            long[][] counts = summaries.fileCounts(b);
            for (int f = 0; f < counts.length; f++) {
                double total = (double) Arrays.stream(counts[f]).sum();
                for (int g = 0; g < counts[f].length; g++) {
                    groups.add(groups.start(batch, b).text(summaries.files().get(f)), g)
                            .integer(counts[f][g])
                            .number((double) counts[f][g] / total);
                }
            }
        });
    }

    /** A row per group, with each column's weighted median in the data's units. */
    public OutputTable medians() {
        List<OutputColumn> columns = new ArrayList<>(groups.columns());
        columns.add(OutputColumn.integer("count"));
        model.headings().forEach(name -> columns.add(OutputColumn.real(name)));
        return groups.table(columns, groups::count, (batch, b) -> {
            long[] sizes = groupSizes(b);
            for (int g = 0; g < sizes.length; g++) {
                groups.add(groups.start(batch, b), g)
                        .integer(sizes[g])
                        .numbers(summaries.medians(b).row(g));
            }
        });
    }
}
