package fmc.ingest.roles;

import fmc.api.data.Block;
import fmc.api.data.Runner;
import fmc.api.source.Sheet;
import fmc.formats.cells.Cells;
import fmc.ingest.table.Table;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;

/** Reads how some columns are spelled in a table's first rows, and no further. */
final class FirstCells {
    private FirstCells() {}

    /** By column, the cells that are not missing. */
    static Map<Integer, List<String>> of(Sheet sheet, List<Integer> columns) {
        Map<Integer, List<String>> cells = new HashMap<>();
        if (columns.isEmpty()) {
            return cells;
        }
        int[] texts = columns.stream().mapToInt(c -> c).sorted().toArray();
        try {
            sheet.feed(new int[0], texts, -1).readBlocks(0, Runner.serial(), block -> {
                columns.forEach(c -> cells.put(c, present(block, sheet.names().get(c))));
                throw new CancellationException();
            });
            return cells;
        } catch (CancellationException e) {
            // A feed has no other way to be stopped. If there are no cells, it was the job that was stopped.
            if (cells.isEmpty()) {
                throw e;
            }
            return cells;
        }
    }

    private static List<String> present(Block block, String column) {
        return Arrays.stream(Table.text(block, column))
                .filter(cell -> !Cells.isMissing(cell))
                .toList();
    }
}
