package fmc.python;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import fmc.api.data.Block;
import fmc.api.data.Feed;
import fmc.api.data.SparseMatrix;
import fmc.api.source.GridField;
import fmc.formats.files.Limits;
import fmc.formats.sheet.AbstractSheet;
import fmc.formats.sheet.ArraySheet;
import fmc.formats.sheet.ColumnRole;
import fmc.formats.sheet.RequestedColumns;
import fmc.formats.sheet.SheetColumns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * An array or a frame that Python holds. Its rows are asked for a few megabytes at a time, so neither side makes a whole
 * copy on the way, and a column that is not used is never converted.
 */
final class PythonSheet extends AbstractSheet {
    private static final String PLACE = "data";
    private static final int VALUES_AT_A_TIME = 1 << 20;

    private final Wire wire;
    private final long rows;
    private final List<GridField> fields;

    /** The number of a sparse matrix's entries; −1 for anything else. */
    private final long entries;

    private PythonSheet(Wire wire, long rows, long entries, SheetColumns heading, List<GridField> fields) {
        super(PLACE, heading);
        this.wire = wire;
        this.rows = rows;
        this.entries = entries;
        this.fields = fields;
    }

    /**
     * The sheet that Python describes by its {@code shape}, any {@code names}, the indices of its {@code texts}, the number of its {@code entries} if it is sparse,
     * and whether a {@code label} and a {@code weight} come after those columns.
     */
    static PythonSheet of(Wire wire, JsonObject table) {
        long[] shape = table.getAsJsonArray("shape").asList().stream()
                .mapToLong(JsonElement::getAsLong)
                .toArray();
        long columns = Arrays.stream(shape).skip(1).reduce(1, Math::multiplyExact);
        long entries = table.get("entries") instanceof JsonPrimitive count ? count.getAsLong() : -1;
        if (entries < 0) {
            Limits.check(PLACE, shape[0], columns);
        } else {
            Limits.checkSparse(PLACE, shape[0], columns);
        }
        int width = (int) columns;
        boolean named = table.get("names").isJsonArray();
        List<String> names = named ? Requests.strings(table.get("names")) : Collections.nCopies(width, "");
        List<ColumnRole> roles = new ArrayList<>(Collections.nCopies(width, ColumnRole.NUMBER));
        table.getAsJsonArray("texts").forEach(column -> roles.set(column.getAsInt(), ColumnRole.TEXT));
        SheetColumns heading = new SheetColumns(names, named, roles);
        if (table.get("label").getAsBoolean()) {
            heading = heading.and("label", ColumnRole.LABEL);
        }
        if (table.get("weight").getAsBoolean()) {
            heading = heading.and("sample_weight", ColumnRole.WEIGHT);
        }
        return new PythonSheet(
                wire,
                shape[0],
                entries,
                heading,
                ArraySheet.fieldsOf(shape, heading.names().subList(0, width)));
    }

    /** The most that its numbers take in memory. */
    long bytes() {
        return isSparse() ? entries * (Integer.BYTES + Double.BYTES) : rows * heading.width() * Double.BYTES;
    }

    @Override
    public boolean isSparse() {
        return entries >= 0;
    }

    /** An array's columns have one unit, as those of a {@code .npy} file do. */
    @Override
    public boolean sharesUnit() {
        return !named();
    }

    @Override
    public List<GridField> fields() {
        return fields;
    }

    @Override
    public Feed feed(int[] numbers, int[] texts, int weight) {
        RequestedColumns wanted = new RequestedColumns(heading, numbers, texts, weight);
        // A cell of text takes as much as several numbers.
        long perRow = (isSparse() ? entries / rows : numbers.length) + 16L * texts.length + 1;
        long step = Block.ROWS * Math.max(1, VALUES_AT_A_TIME / Block.ROWS / perRow);
        return (runner, runs) -> runner.inOrder(
                (int) ((rows + step - 1) / step),
                index -> fetch(index * step, Math.min(rows, (index + 1) * step), numbers, texts, weight)
                        .checked(wanted, texts),
                blocks -> blocks.forEach(runs));
    }

    /** Python replies with the texts in its header, and then the numbers and the weights. */
    private Stretch fetch(long from, long to, int[] numbers, int[] texts, int weight) {
        synchronized (wire) {
            wire.checkCancel();
            wire.send(Map.of("want", List.of(from, to), "numbers", runs(numbers), "texts", texts, "weight", weight));
            JsonObject reply = wire.receive();
            boolean narrow = reply.get("float32").getAsBoolean();
            List<Block> blocks = isSparse() && numbers.length > 0
                    ? sparse(from, to, numbers.length, narrow)
                    : dense(from, to, numbers.length, narrow);
            return new Stretch(blocks, reply.getAsJsonArray("texts"), wire.doubles(weight < 0 ? 0 : (int) (to - from)));
        }
    }

    private List<Block> dense(long from, long to, int width, boolean narrow) {
        List<Block> blocks = new ArrayList<>();
        for (long first = from; first < to; first += Block.ROWS) {
            int count = (int) Math.min(Block.ROWS, to - first);
            blocks.add(
                    narrow
                            ? Block.of(first, count, width, wire.floats(count * width))
                            : Block.of(first, count, width, wire.doubles(count * width)));
        }
        return blocks;
    }

    /** Sparse rows come as where each starts, then all their entries' columns, and then all their values. */
    private List<Block> sparse(long from, long to, int width, boolean narrow) {
        int[] starts = wire.ints((int) (to - from) + 1);
        int[] columns = wire.ints(starts[starts.length - 1]);
        List<Block> blocks = new ArrayList<>();
        for (int row = 0; row < to - from; row += Block.ROWS) {
            int first = starts[row];
            int[] own = Arrays.stream(starts, row, Math.min(starts.length, row + Block.ROWS + 1))
                    .map(start -> start - first)
                    .toArray();
            int size = own[own.length - 1];
            int[] places = Arrays.copyOfRange(columns, first, first + size);
            blocks.add(Block.of(
                    from + row,
                    narrow
                            ? SparseMatrix.of(width, own, places, wire.floats(size))
                            : SparseMatrix.of(width, own, places, wire.doubles(size))));
        }
        return blocks;
    }

    /** Columns as runs of neighbours, each a first index and the one after its last. Most often there is one. */
    private static List<int[]> runs(int[] columns) {
        List<int[]> runs = new ArrayList<>();
        for (int c = 0; c < columns.length; c++) {
            if (c == 0 || columns[c] != columns[c - 1] + 1) {
                runs.add(new int[] {columns[c], columns[c]});
            }
            runs.get(runs.size() - 1)[1]++;
        }
        return runs;
    }

    /** Some rows as they arrived. One thread checks them while another fetches the next. */
    private record Stretch(List<Block> numbers, JsonArray texts, double[] weights) {
        List<Block> checked(RequestedColumns wanted, int[] textColumns) {
            List<Integer> order = Arrays.stream(textColumns).boxed().toList();
            List<Block> blocks = new ArrayList<>();
            for (Block block : numbers) {
                int first = blocks.size() * Block.ROWS;
                blocks.add(wanted.complete(
                        block,
                        PLACE,
                        (row, column) -> weights[first + row],
                        (row, column) -> texts.get(order.indexOf(column))
                                .getAsJsonArray()
                                .get(first + row)
                                .getAsString()));
            }
            return blocks;
        }
    }
}
