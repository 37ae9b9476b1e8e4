package fmc.formats.layout;

import fmc.api.InputException;
import fmc.formats.cells.Notation;
import fmc.formats.cells.SampleRow;
import java.util.ArrayList;
import java.util.List;

/** A header comes again where files were joined, or where one table stands below another. */
final class RepeatedHeaders {
    private RepeatedHeaders() {}

    /** Whether a row of data would hardly equal this line, as it might if that held only gaps or small numbers. */
    static boolean isDistinctive(SampleRow line) {
        return line.cells().stream()
                        .anyMatch(cell -> !Notation.isGap(cell) && (cell.length() > 3 || !Notation.looksNumeric(cell)))
                || (line.cell(0).isEmpty()
                        && line.filled() > 2
                        && line.cells().stream().anyMatch(Notation::looksNumeric));
    }

    static boolean isAmong(SampleRow row, List<SampleRow> header) {
        for (SampleRow line : header) {
            if (line.sameCells(row)) {
                return true;
            }
        }
        return false;
    }

    /** The lines without the later copies of one. */
    static List<SampleRow> withoutCopies(List<SampleRow> lines, int original) {
        SampleRow line = lines.get(original);
        List<SampleRow> kept = new ArrayList<>(lines);
        if (isDistinctive(line)) {
            kept.subList(original + 1, kept.size()).removeIf(line::sameCells);
        }
        // A row that comes so often is data.
        return 2 * kept.size() > lines.size() ? kept : lines;
    }

    /** Says that the header comes again among the rows, or refuses them if it does so under a title of its own. */
    static List<String> notes(List<SampleRow> rows, List<SampleRow> header, String place) {
        List<String> notes = new ArrayList<>();
        for (int r = rows.size() - 1; r > 0; r--) {
            SampleRow above = rows.get(r - 1);
            if (!isAmong(rows.get(r), header) || isAmong(above, header)) {
                continue;
            }
            boolean title = above.extent() == 1
                    && rows.get(r).extent() > 2
                    && !above.isRemark()
                    && !Notation.looksNumeric(above.cell(0));
            if (title) {
                throw new InputException(
                        place + " " + above.number(),
                        "starts another table, " + above.shown()
                                + "; save each table in a file of its own, or set \"skip\" to " + (above.number() - 1)
                                + " to read this last one");
            }
            notes = List.of(
                    place + " " + rows.get(r).number() + " repeats the header, and is left out, as are any more such");
        }
        return notes;
    }
}
