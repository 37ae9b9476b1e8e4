package fmc.formats.cells;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells columns of numbers from columns of text. A few words among numbers are faults to report, not a reason to drop them. */
public final class NumberColumns {
    /** So many different numbers for each different word are measurements with a word for a gap, such as "ND". */
    private static final int NUMBERS_PER_WORD = 5;

    private NumberColumns() {}

    /** Whether cells that a format stores as text are numbers, given the user's words for a gap. */
    public static boolean holdsNumbers(List<String> cells, List<String> missing) {
        return of(
                SampleRow.column(cells.stream()
                        .filter(cell -> Cells.isNumber(cell) || !missing.contains(cell))
                        .toList()),
                1)[0];
    }

    /** The columns in which words do not outnumber numbers, or are the same few again and again. */
    public static boolean[] of(List<SampleRow> rows, int width) {
        int[] numbers = new int[width];
        int[] words = new int[width];
        for (SampleRow row : rows) {
            for (int c = 0; c < Math.min(width, row.cells().size()); c++) {
                String cell = row.cell(c);
                if (Notation.looksNumeric(cell)) {
                    numbers[c]++;
                } else if (!Notation.isGap(cell)) {
                    words[c]++;
                }
            }
        }
        boolean[] numeric = new boolean[width];
        for (int c = 0; c < width; c++) {
            numeric[c] = numbers[c] > 0 && (numbers[c] >= words[c] || hasFewWords(rows, c));
        }
        return numeric;
    }

    private static boolean hasFewWords(List<SampleRow> rows, int column) {
        Set<String> numbers = new HashSet<>();
        Set<String> words = new HashSet<>();
        for (SampleRow row : rows) {
            String cell = row.cell(column);
            if (!Notation.isGap(cell)) {
                (Notation.looksNumeric(cell) ? numbers : words).add(cell);
            }
        }
        boolean fractions = numbers.stream().anyMatch(cell -> cell.contains(".") || cell.contains(","));
        return numbers.size() >= (fractions ? 2 : NUMBERS_PER_WORD) * words.size();
    }
}
