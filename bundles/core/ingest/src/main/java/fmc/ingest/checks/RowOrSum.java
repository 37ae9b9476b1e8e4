package fmc.ingest.checks;

import java.util.List;
import java.util.regex.Pattern;

/**
 * One row of a table, or the sum of several that are known to be ordinary.
 *
 * @param row its number, or −1 for several
 * @param values 0 where missing
 * @param counts how many rows have a value in each column
 */
record RowOrSum(long row, double[] values, double[] counts, List<String> texts) {
    private static final int LONGEST_LABEL = 60;

    boolean isRow() {
        return row >= 0;
    }

    /** Whether it is one row, with a value in a column. */
    boolean has(int column) {
        return isRow() && counts[column] > 0;
    }

    boolean hasLabel(Pattern label) {
        return texts.stream()
                .anyMatch(text ->
                        text.length() < LONGEST_LABEL && label.matcher(text).matches());
    }
}
