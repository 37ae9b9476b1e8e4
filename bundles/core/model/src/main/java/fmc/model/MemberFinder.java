package fmc.model;

import fmc.api.data.Block;
import fmc.api.data.BlockFunction;
import fmc.api.run.Members;
import fmc.ingest.table.Table;
import fmc.ingest.table.TrainedColumns;
import fmc.model.labels.Assignments;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Finds the rows that are encoded as one code. */
record MemberFinder(Table table, Assignments assignments) {
    /** At most {@code limit} of them, in the data's order, after the first {@code skip}. */
    Members of(int branch, int vector, long skip, int limit, List<String> notes) {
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
        Map<String, Long> firstRows = firstRows();
        List<Members.Row> rows = table.rows()
                .pick(
                        wanted.build().toArray(),
                        block -> row -> new Members.Row(
                                block.first() + row,
                                texts.stream()
                                        .map(name -> Objects.toString(Table.text(block, name)[row], ""))
                                        .toList(),
                                block.row(row),
                                block.first() + row - firstRows.getOrDefault(fileOf(block, row), 0L)));
        List<String> all = new ArrayList<>(notes);
        if (!Assignments.hasVectorPerCode(assignments.chain(), branch)) {
            all.add(
                    "these rows are sent as this code. The channel has other outputs than inputs, so the charts count each row by its nearest reference vector instead");
        }
        List<String> titles = table.layout().numbers().stream()
                .map(TrainedColumns.Field::title)
                .toList();
        return new Members(
                total[0],
                texts,
                table.rows().columns(),
                rows,
                titles.size() == table.rows().width() ? titles : table.rows().columns(),
                all);
    }

    private String fileOf(Block block, int row) {
        String column = table.fileColumn();
        return column == null ? "" : Table.text(block, column)[row];
    }

    /** Where each file's rows begin. */
    private Map<String, Long> firstRows() {
        Map<String, Long> firstRows = new HashMap<>();
        table.rows()
                .<Map<String, Long>>inOrder(
                        block -> {
                            Map<String, Long> own = new HashMap<>();
                            IntStream.range(0, block.rows())
                                    .forEach(r -> own.putIfAbsent(fileOf(block, r), block.first() + r));
                            return own;
                        },
                        own -> own.forEach(firstRows::putIfAbsent));
        return firstRows;
    }

    private static BlockFunction<long[]> rowsOf(Assignments assignments, int branch, int vector) {
        return block -> {
            int[] assigned = assignments.encode(block).codes()[branch];
            return IntStream.range(0, assigned.length)
                    .filter(r -> assigned[r] == vector)
                    .mapToLong(r -> block.first() + r)
                    .toArray();
        };
    }
}
