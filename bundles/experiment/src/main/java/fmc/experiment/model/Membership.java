package fmc.experiment.model;

import fmc.api.data.Block;
import fmc.api.run.Members;
import fmc.experiment.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Finds the rows of one reference vector. */
record Membership(Table table, Census census) {
    /** At most {@code limit} of them, in the data's order, after the first {@code skip}. */
    Members of(int branch, int vector, long skip, int limit) {
        List<String> texts = Stream.of(
                        table.fileColumn(),
                        table.id(),
                        Table.present(table.rows(), table.layout().label()))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        List<Members.Row> rows = new ArrayList<>();
        long[] total = {0};
        census.forEach(branch, (block, row, home) -> {
            if (home == vector && total[0]++ >= skip && rows.size() < limit) {
                Block raw = table.rows().blocks().get((int) (block.first() / Block.ROWS));
                List<String> cells = texts.stream()
                        .map(name -> Objects.toString(Table.text(raw, name)[row], ""))
                        .toList();
                rows.add(new Members.Row(raw.first() + row, cells, raw.row(row)));
            }
        });
        return new Members(total[0], texts, table.rows().columns(), rows);
    }
}
