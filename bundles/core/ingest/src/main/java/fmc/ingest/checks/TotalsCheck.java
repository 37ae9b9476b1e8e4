package fmc.ingest.checks;

import fmc.api.InputException;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.source.Cleaning;
import fmc.formats.cells.Cells;
import fmc.ingest.table.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Refuses or drops the rows that sum up others, file by file. {@link SummaryRows} judges them. To keep that cheap, a block
 * in the middle of a long table counts as one sum, unless one of its rows outweighs the rest.
 */
public final class TotalsCheck {
    private static final int MOST_COLUMNS = 16;
    private static final int FIRST_BLOCKS = 2;

    /** Past so many entries in a file, only its last block is looked at row by row. */
    private static final int MOST_ENTRIES = 1 << 18;

    private final Cleaning.Totals rule;
    private final Consumer<String> notes;
    private final Set<Long> dropped = new HashSet<>();

    /** The file in hand, its first row, and its entries so far. */
    private String file = "";

    private long first;
    private final List<RowOrSum> entries = new ArrayList<>();

    /** Consecutive rows of one file: their sum, and each of them if they are worth a look. */
    private record Part(String file, long first, RowOrSum sum, List<RowOrSum> rows, boolean last) {}

    private TotalsCheck(Cleaning.Totals rule, Consumer<String> notes) {
        this.rule = rule;
        this.notes = notes;
    }

    /** The rows without their totals. {@code place} names the file, unless a column of text does. */
    public static Dataset apply(
            Dataset rows, Cleaning.Totals rule, String place, @Nullable String fileColumn, Consumer<String> notes) {
        if (rule == Cleaning.Totals.KEEP || rows.width() == 0) {
            return rows;
        }
        int count = Math.min(rows.width(), MOST_COLUMNS);
        int[] columns = IntStream.range(0, count)
                .map(n -> (int) ((long) n * rows.width() / count))
                .toArray();
        long total = rows.rows();
        // Dropping must find every subtotal, where refusing needs only one.
        int whole = rule == Cleaning.Totals.DROP ? MOST_ENTRIES / Block.ROWS : FIRST_BLOCKS;
        TotalsCheck check = new TotalsCheck(rule, notes);
        rows.<List<Part>>inOrder(
                block -> parts(block, columns, place, fileColumn, block.index() < whole, total),
                parts -> parts.forEach(check::add));
        check.finishFile();
        Set<Long> unwanted = check.dropped;
        return unwanted.isEmpty()
                ? rows
                : rows.derived(
                        rows.columns(),
                        block -> block.pick(IntStream.range(0, block.rows())
                                .filter(r -> !unwanted.contains(block.first() + r))
                                .toArray()));
    }

    private static List<Part> parts(
            Block block, int[] columns, String place, @Nullable String fileColumn, boolean whole, long total) {
        String[] files = fileColumn == null ? null : Table.text(block, fileColumn);
        List<Part> parts = new ArrayList<>();
        for (int from = 0, to = 0; from < block.rows(); from = to) {
            to = files == null ? block.rows() : to;
            while (files != null && to < files.length && files[to].equals(files[from])) {
                to++;
            }
            double[] largest = new double[columns.length];
            RowOrSum sum = sum(block, columns, from, to, largest);
            boolean last = to < block.rows() || block.first() + to == total;
            boolean outweighed = false;
            for (int c = 0; c < columns.length; c++) {
                outweighed |= largest[c] > 0.4;
            }
            List<RowOrSum> rows = new ArrayList<>();
            for (int r = from; r < to && (whole || last || from > 0 || outweighed); r++) {
                rows.add(row(block, columns, r, fileColumn));
            }
            parts.add(new Part(files == null ? place : files[from], block.first() + from, sum, rows, last));
        }
        return parts;
    }

    /** The sum of some rows. It also gives each column's largest value, as a share of its sizes, if it is mostly not zero. */
    private static RowOrSum sum(Block block, int[] columns, int from, int to, double[] shares) {
        double[] values = new double[columns.length];
        double[] counts = new double[columns.length];
        for (int c = 0; c < columns.length; c++) {
            double sum = 0;
            double sizes = 0;
            double largest = 0;
            int count = 0;
            int zeros = 0;
            for (int r = from; r < to; r++) {
                double value = block.get(r, columns[c]);
                if (!Double.isNaN(value)) {
                    double size = Math.abs(value);
                    sum += value;
                    sizes += size;
                    largest = size > largest ? size : largest;
                    count++;
                    zeros += size == 0 ? 1 : 0;
                }
            }
            values[c] = sum;
            counts[c] = count;
            shares[c] = count - zeros > Block.ROWS / 64 ? largest / sizes : 0;
        }
        return new RowOrSum(-1, values, counts, List.of());
    }

    private static RowOrSum row(Block block, int[] columns, int row, @Nullable String fileColumn) {
        double[] values = new double[columns.length];
        double[] counts = new double[columns.length];
        for (int c = 0; c < columns.length; c++) {
            double value = block.get(row, columns[c]);
            values[c] = Double.isNaN(value) ? 0 : value;
            counts[c] = Double.isNaN(value) ? 0 : 1;
        }
        List<String> texts = new ArrayList<>();
        for (Map.Entry<String, String[]> text : block.texts().entrySet()) {
            if (!text.getKey().equals(fileColumn)) {
                texts.add(text.getValue()[row]);
            }
        }
        return new RowOrSum(block.first() + row, values, counts, texts);
    }

    private void add(Part part) {
        if (!part.file.equals(file)) {
            finishFile();
            file = part.file;
            first = part.first;
        }
        boolean byRow = !part.rows.isEmpty() && (part.last || entries.size() < MOST_ENTRIES);
        entries.addAll(byRow ? part.rows : List.of(part.sum));
    }

    private void finishFile() {
        Map<Long, String> found = entries.isEmpty() ? Map.of() : SummaryRows.in(entries);
        for (RowOrSum entry : found.isEmpty() ? List.<RowOrSum>of() : entries) {
            String what = found.get(entry.row());
            if (what == null) {
                continue;
            }
            String row = file + ", row " + (entry.row() - first + 1) + " of the data"
                    + entry.texts().stream()
                            .filter(text -> !text.isEmpty())
                            .findFirst()
                            .map(text -> " (" + Cells.show(text) + ")")
                            .orElse("");
            if (rule == Cleaning.Totals.REFUSE) {
                throw new InputException(
                        row, what + ", so it is no measurement; delete it, or set \"totals\" to \"drop\" or \"keep\"");
            }
            notes.accept(row + " is left out: it " + what
                    + (found.size() > 1 ? "; " + found.size() + " such rows are left out in all" : ""));
            break;
        }
        dropped.addAll(found.keySet());
        entries.clear();
    }
}
