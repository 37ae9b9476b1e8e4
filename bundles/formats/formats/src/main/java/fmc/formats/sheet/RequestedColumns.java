package fmc.formats.sheet;

import fmc.api.InputException;
import fmc.api.data.Block;
import fmc.api.source.Sheet;
import fmc.formats.cells.Notation;

/** The columns that {@link Sheet#feed} was asked for. */
public final class RequestedColumns {
    final SheetColumns heading;
    final int[] numbers;
    final int[] texts;
    final int weight;
    private final boolean[] asValue;
    private final boolean[] asNumber;
    private final boolean[] asText;

    public RequestedColumns(SheetColumns heading, int[] numbers, int[] texts, int weight) {
        this.heading = heading;
        this.numbers = numbers;
        this.texts = texts;
        this.weight = weight;
        asValue = new boolean[heading.width()];
        asText = new boolean[heading.width()];
        for (int column : numbers) {
            asValue[column] = true;
        }
        asNumber = asValue.clone();
        for (int column : texts) {
            asText[column] = true;
        }
        if (weight >= 0) {
            asNumber[weight] = true;
        }
    }

    public int width() {
        return asNumber.length;
    }

    /** The columns of a block's values, in order. */
    public int[] numbers() {
        return numbers;
    }

    /** The column of weights, or −1. */
    public int weight() {
        return weight;
    }

    /** Whether a column is among a block's values, and not only its weight. */
    public boolean isValue(int column) {
        return asValue[column];
    }

    public boolean wantsNumber(int column) {
        return asNumber[column];
    }

    public boolean wantsText(int column) {
        return asText[column];
    }

    /** Whether the numbers are every column, in order. */
    boolean isWhole() {
        boolean whole = numbers.length == width();
        for (int c = 0; c < numbers.length && whole; c++) {
            whole = numbers[c] == c;
        }
        return whole;
    }

    /** The number in a block's row and a sheet's column. */
    @FunctionalInterface
    public interface Numbers {
        double at(int row, int column);
    }

    /** The text in a block's row and a sheet's column. */
    @FunctionalInterface
    public interface Texts {
        String at(int row, int column);
    }

    /** Checks a block of the chosen numbers, which knows its first row, and adds its weights and texts. */
    public Block complete(Block values, String place, Numbers weights, Texts words) {
        long infinite = Infinities.first(values);
        if (infinite >= 0) {
            throw fault(
                    new CellException(numbers[(int) (infinite % numbers.length)], Notation.INFINITE),
                    place,
                    values.first() + infinite / numbers.length);
        }
        if (texts.length == 0 && weight < 0) {
            return values;
        }
        BlockBuilder rest = new BlockBuilder(new RequestedColumns(heading, new int[0], texts, weight), values.rows());
        try {
            for (int r = 0; r < values.rows(); r++) {
                if (weight >= 0) {
                    rest.numbers[weight] = weights.at(r, weight);
                }
                for (int column : texts) {
                    rest.texts[column] = words.at(r, column);
                }
                rest.add();
            }
        } catch (CellException e) {
            throw fault(e, place, values.first() + rest.count());
        }
        Block sides = rest.take(0);
        return values.withWeights(sides.weights()).withTexts(sides.texts());
    }

    /** The complaint about a cell in the row with this index. */
    public InputException fault(CellException cell, String place, long row) {
        return cell.at(place + ", row " + (row + 1), heading);
    }
}
