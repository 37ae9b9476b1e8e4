package fmc.formats.layout;

import fmc.api.InputException;
import fmc.formats.cells.NumberColumns;
import fmc.formats.cells.SampleRow;
import fmc.formats.layout.HeaderDetector.Verdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a table begins.
 *
 * @param header null if it has none
 * @param start the index, among the lines, of the first row of data
 */
record TableTop(@Nullable HeaderRows header, int start) {
    /** {@code place} is the file and the {@code unit}, which is what its rows are called. */
    static TableTop of(List<SampleRow> lines, int width, TableLayout.Given given, String place, String unit) {
        Boolean header = given.header();
        Integer headerRows = given.headerRows();
        int index = Boolean.FALSE.equals(header) ? -1 : HeaderLevels.indexRow(lines, width);
        if (index >= 0) {
            int first = HeaderLevels.first(lines, index - 1);
            int rows = headerRows == null ? index + 1 - first : headerRows;
            HeaderRows levels = HeaderRows.of(lines, first, numeric(lines, index, width), rows, place);
            return new TableTop(levels, first + levels.rows().size());
        }
        int top = Preamble.firstFull(lines, width);
        List<SampleRow> sample = RepeatedHeaders.withoutCopies(lines, top);
        boolean[] numeric = numeric(sample, top, width);
        Verdict verdict = Preamble.judge(sample, top, numeric);
        while (top + 2 < sample.size() && verdict != Verdict.VALUES && Preamble.yieldsToNext(sample, top, numeric)) {
            verdict = Preamble.judge(sample, ++top, numeric);
        }
        String row = place + " " + sample.get(top).number();
        if (header == null && verdict == Verdict.UNCLEAR) {
            throw new InputException(
                    row,
                    "may be names or values: " + sample.get(top).shown()
                            + "; set \"header\" to true or false, or \"skip\" what is above the table");
        }
        boolean named = header == null ? verdict == Verdict.NAMES : header;
        int titles = 0;
        while (titles < top && Preamble.isTitle(sample.get(titles), named, numeric[0])) {
            titles++;
        }
        if (!named) {
            return new TableTop(null, titles);
        } else if (titles < top) {
            throw new InputException(
                    row,
                    "looks like a header, but there are values above it; set \"skip\" to the number of " + unit
                            + "s before the table");
        }
        int first = headerRows != null && headerRows > 1 ? HeaderLevels.first(sample, top) : top;
        HeaderRows head = HeaderRows.of(sample, first, numeric, headerRows, place);
        int end = first + head.rows().size();
        if (numeric[0]) {
            Preamble.refuseKeys(sample.subList(end, sample.size()), place, unit);
        }
        return new TableTop(head, end < sample.size() ? lines.indexOf(sample.get(end)) : lines.size());
    }

    /** Which columns hold numbers below a row. */
    private static boolean[] numeric(List<SampleRow> lines, int row, int width) {
        return NumberColumns.of(lines.subList(Math.min(row + 1, lines.size() - 1), lines.size()), width);
    }
}
