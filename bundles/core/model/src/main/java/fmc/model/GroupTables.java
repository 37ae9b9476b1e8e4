package fmc.model;

import fmc.api.chain.Lattice;
import fmc.api.data.BlockFunction;
import fmc.formats.sheet.ColumnNames;
import fmc.formats.writing.CsvBuilder;
import fmc.ingest.table.Table;
import fmc.model.files.FileContent;
import fmc.model.labels.Assignments;
import fmc.model.labels.CodeLabels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The CSV tables about the groups that rows fall into. With branches, each line starts with its branch. */
public final class GroupTables {
    private static final String BETWEEN = "; ";

    private final GroupSummaries summaries;
    private final BoundModel fit;
    private final Table table;
    private final Assignments assignments;
    private final CodeLabels codeLabels;

    GroupTables(GroupSummaries summaries, BoundModel fit, Table table, Assignments assignments) {
        this.summaries = summaries;
        this.fit = fit;
        this.table = table;
        this.assignments = assignments;
        codeLabels = fit.codeLabels();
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

    /** A line per reference vector. Its members go by their ids, or else by their indices. */
    public FileContent perCode(boolean withMembers) {
        Lattice lattice = fit.chain().receiver(0);
        List<String> axes = isBranched() ? List.of() : CodePositions.names(lattice);
        List<String> header = Stream.of(
                        List.of("code"),
                        axes,
                        List.of("count", "frequency"),
                        codeLabels.hasClusters() ? List.of("cluster") : List.<String>of(),
                        codeLabels.hasLabels() ? List.of("label", "purity") : List.<String>of(),
                        withMembers ? List.of("members") : List.<String>of())
                .flatMap(List::stream)
                .toList();
        return table(header, (csv, b) -> {
            long[] counts = summaries.counts(b);
            double[] weights = summaries.weights(b);
            double total = Arrays.stream(weights).sum();
            List<StringBuilder> members = withMembers ? members(b) : List.of();
            for (int k = 0; k < counts.length; k++) {
                start(csv, b).integer(k).numbers(axes.isEmpty() ? new double[0] : CodePositions.of(lattice, k));
                csv.integer(counts[k]).number(weights[k] / total);
                if (codeLabels.hasClusters()) {
                    csv.integer(codeLabels.clusters()[k]);
                }
                if (codeLabels.hasLabels()) {
                    csv.text(codeLabels.label(b, k)).number(codeLabels.purity(b, k));
                }
                if (withMembers) {
                    csv.text(members.get(k)
                            .substring(Math.min(BETWEEN.length(), members.get(k).length())));
                }
                csv.endRow();
            }
        });
    }

    /** Each reference vector's ids, with a separator before each. A string for every row could outweigh the rows. */
    private List<StringBuilder> members(int branch) {
        List<StringBuilder> members = Stream.generate(StringBuilder::new)
                .limit(assignments.size(branch))
                .toList();
        assignments.rows().inOrder(placing(assignments, branch, table.id()), block -> {
            for (int r = 0; r < block.homes().length; r++) {
                if (block.homes()[r] >= 0) {
                    members.get(block.homes()[r]).append(BETWEEN).append(block.ids()[r]);
                }
            }
        });
        return members;
    }

    private record Placed(int[] homes, String[] ids) {}

    private static BlockFunction<Placed> placing(Assignments assignments, int branch, @Nullable String id) {
        return block -> new Placed(
                assignments.homes(block)[branch],
                id != null
                        ? Table.text(block, id)
                        : LongStream.range(block.first(), block.first() + block.rows())
                                .mapToObj(Long::toString)
                                .toArray(String[]::new));
    }

    /** A line per file and group, zeros included, with the group's share of that file's rows. */
    public FileContent counts() {
        return table(List.of("file", groupName(), "count", "share"), (csv, b) -> {
            long[][] counts = summaries.fileCounts(b);
            for (int f = 0; f < counts.length; f++) {
                double total = (double) Arrays.stream(counts[f]).sum();
                for (int g = 0; g < counts[f].length; g++) {
                    start(csv, b)
                            .text(summaries.files().get(f))
                            .integer(g)
                            .integer(counts[f][g])
                            .number((double) counts[f][g] / total)
                            .endRow();
                }
            }
        });
    }

    /** A line per group, with each column's weighted median in the data's units. */
    public FileContent medians() {
        List<String> header = new ArrayList<>(List.of(groupName(), "count"));
        header.addAll(table.rows().columns());
        return table(header, (csv, b) -> {
            long[] sizes = groupSizes(b);
            for (int g = 0; g < sizes.length; g++) {
                start(csv, b)
                        .integer(g)
                        .integer(sizes[g])
                        .numbers(summaries.medians(b).row(g))
                        .endRow();
            }
        });
    }

    private String groupName() {
        return codeLabels.hasClusters() ? "cluster" : "code";
    }

    private boolean isBranched() {
        return !fit.branches().get(0).name().isEmpty();
    }

    private CsvBuilder start(CsvBuilder csv, int branch) {
        return isBranched() ? csv.text(fit.branches().get(branch).name()) : csv;
    }

    private FileContent table(List<String> header, ObjIntConsumer<CsvBuilder> lines) {
        return out -> {
            CsvBuilder csv = new CsvBuilder()
                    .header(ColumnNames.distinct(
                            Stream.concat(isBranched() ? Stream.of("branch") : Stream.empty(), header.stream())
                                    .toList()));
            for (int b = 0; b < fit.branches().size(); b++) {
                lines.accept(csv, b);
            }
            csv.drainTo(out);
        };
    }
}
