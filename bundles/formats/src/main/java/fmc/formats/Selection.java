package fmc.formats;

import fmc.api.source.Sheet;

/** The columns that {@link Sheet#read} was asked for. */
public final class Selection {
    final Heading heading;
    final int[] numbers;
    final int[] texts;
    final int weight;
    private final boolean[] asNumber;
    private final boolean[] asText;

    public Selection(Heading heading, int[] numbers, int[] texts, int weight) {
        this.heading = heading;
        this.numbers = numbers;
        this.texts = texts;
        this.weight = weight;
        asNumber = new boolean[heading.width()];
        asText = new boolean[heading.width()];
        for (int column : numbers) {
            asNumber[column] = true;
        }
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

    public boolean wantsNumber(int column) {
        return asNumber[column];
    }

    public boolean wantsText(int column) {
        return asText[column];
    }

    /** Whether it is every column, in order, as numbers alone. */
    boolean isWhole() {
        boolean whole = numbers.length == width() && texts.length == 0 && weight < 0;
        for (int c = 0; c < numbers.length && whole; c++) {
            whole = numbers[c] == c;
        }
        return whole;
    }
}
