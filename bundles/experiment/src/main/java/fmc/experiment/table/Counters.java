package fmc.experiment.table;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds ids among columns of numbers. */
final class Counters {
    private Counters() {}

    /**
     * Whether a column holds whole numbers that rise by one from row to row of each file. A table's first column also
     * counts if it rises by more, or holds such a run in another order.
     */
    static boolean counts(Dataset rows, int column, boolean first, @Nullable String fileColumn) {
        boolean rising = true;
        double previous = Double.NaN;
        double least = Double.POSITIVE_INFINITY;
        double most = Double.NEGATIVE_INFINITY;
        String file = "";
        long steps = 0;
        for (Block block : rows.blocks()) {
            String[] files = fileColumn == null ? null : Table.text(block, fileColumn);
            for (int r = 0; r < block.rows(); r++) {
                double value = block.get(r, column);
                if (block.first() + r > 0 && (files == null || files[r].equals(file))) {
                    rising &= first ? value > previous : value == previous + 1;
                    steps++;
                }
                // Past 2^53 every number is whole.
                if (value != Math.rint(value) || Math.abs(value) > 0x1p53 || !(rising || first)) {
                    return false;
                }
                least = Math.min(least, value);
                most = Math.max(most, value);
                previous = value;
                file = files == null ? file : files[r];
            }
        }
        return rising
                ? 2 * steps >= rows.rows()
                : most - least + 1 == (double) rows.rows() && distinct(rows, column, least);
    }

    private static boolean distinct(Dataset rows, int column, double least) {
        BitSet seen = new BitSet();
        for (Block block : rows.blocks()) {
            for (int r = 0; r < block.rows(); r++) {
                seen.set((int) (block.get(r, column) - least));
            }
        }
        return seen.cardinality() == rows.rows();
    }

    /** The rows without a column, which may stay on as text. */
    static Dataset remove(Dataset rows, int column, boolean asText) {
        int[] others = IntStream.range(0, rows.width()).filter(c -> c != column).toArray();
        List<Block> blocks = rows.map(block -> {
            Map<String, String[]> texts = new HashMap<>(block.texts());
            if (asText) {
                String[] cells = new String[block.rows()];
                Arrays.setAll(cells, r -> Long.toString((long) block.get(r, column)));
                texts.put(rows.columns().get(column), cells);
            }
            return block.select(others).withTexts(texts);
        });
        return new Dataset(Arrays.stream(others).mapToObj(rows.columns()::get).toList(), blocks, rows.runner());
    }
}
