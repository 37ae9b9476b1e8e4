package fmc.formats.sheet;

import fmc.api.data.Block;
import fmc.formats.cells.Cells;
import fmc.formats.cells.Notation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers the selected cells of rows. A reader fills {@link #numbers} and {@link #texts}, then calls {@link #add}. */
public final class BlockBuilder {
    /** The row in hand, by the sheet's own columns. */
    public final double[] numbers;

    public final String[] texts;

    private final RequestedColumns selection;
    private final List<List<String>> words = new ArrayList<>();
    private final Map<String, String> recent = new HashMap<>();
    private double[] values;
    private double[] weights;
    private int count;

    /** Starts with room for so many rows, and grows. */
    public BlockBuilder(RequestedColumns selection, int room) {
        this.selection = selection;
        numbers = new double[selection.width()];
        texts = new String[selection.width()];
        values = new double[room * selection.numbers.length];
        weights = new double[selection.weight < 0 ? 0 : room];
        for (int t = 0; t < selection.texts.length; t++) {
            words.add(new ArrayList<>());
        }
    }

    public void add() {
        int[] columns = selection.numbers;
        int at = count * columns.length;
        if (at + columns.length > values.length) {
            values = Arrays.copyOf(values, at + at / 2 + columns.length);
        }
        for (int c = 0; c < columns.length; c++) {
            double value = numbers[columns[c]];
            if (Math.abs(value) == Double.POSITIVE_INFINITY) {
                throw new CellException(columns[c], Notation.INFINITE);
            }
            values[at + c] = value;
        }
        if (selection.weight >= 0) {
            addWeight(numbers[selection.weight]);
        }
        for (int t = 0; t < selection.texts.length; t++) {
            // Labels repeat, so equal ones share a string.
            String text = texts[selection.texts[t]];
            String known = recent.size() < Block.ROWS ? recent.putIfAbsent(text, text) : recent.get(text);
            words.get(t).add(known == null ? text : known);
        }
        count++;
    }

    private void addWeight(double weight) {
        if (!(weight >= 0 && weight < Double.POSITIVE_INFINITY)) {
            throw new CellException(
                    selection.weight,
                    "the weight is " + (Double.isNaN(weight) ? "missing" : Cells.of(weight))
                            + "; give every row a finite weight that is not negative");
        }
        if (count == weights.length) {
            weights = Arrays.copyOf(weights, 2 * count + 1);
        }
        weights[count] = weight;
    }

    public int count() {
        return count;
    }

    /** Hands over the rows so far, and starts again. */
    public Block take(long first) {
        int width = selection.numbers.length;
        Map<String, String[]> named = new LinkedHashMap<>();
        for (int t = 0; t < words.size(); t++) {
            named.put(
                    selection.heading.names().get(selection.texts[t]),
                    words.get(t).toArray(new String[0]));
            words.get(t).clear();
        }
        Block block = Block.of(first, count, width, Arrays.copyOf(values, count * width))
                .withWeights(selection.weight < 0 ? null : Arrays.copyOf(weights, count))
                .withTexts(named);
        count = 0;
        return block;
    }
}
