package fmc.model;

import fmc.api.data.BlockFunction;
import fmc.api.run.Members;
import fmc.ingest.table.Table;
import fmc.model.labels.Assignments;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Finds the rows of one reference vector. */
record MemberFinder(Table table, Assignments assignments) {
    /** At most {@code limit} of them, in the data's order, after the first {@code skip}. */
    Members of(int branch, int vector, long skip, int limit) {
        List<String> texts = Stream.of(
                        table.fileColumn(),
                        table.id(),
                        Table.present(table.rows(), table.layout().label()))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        LongStream.Builder wanted = LongStream.builder();
        long[] total = {0};
        assignments.rows().inOrder(rowsOf(assignments, branch, vector), found -> {
            for (long row : found) {
                if (total[0] >= skip && total[0] - skip < limit) {
                    wanted.add(row);
                }
                total[0]++;
            }
        });
        List<Members.Row> rows = table.rows()
                .pick(
                        wanted.build().toArray(),
                        block -> row -> new Members.Row(
                                block.first() + row,
                                texts.stream()
                                        .map(name -> Objects.toString(Table.text(block, name)[row], ""))
                                        .toList(),
                                block.row(row)));
        return new Members(total[0], texts, table.rows().columns(), rows);
    }

    private static BlockFunction<long[]> rowsOf(Assignments assignments, int branch, int vector) {
        return block -> {
            int[] assigned = assignments.vectorsOf(block)[branch];
            return IntStream.range(0, assigned.length)
                    .filter(r -> assigned[r] == vector)
                    .mapToLong(r -> block.first() + r)
                    .toArray();
        };
    }
}
