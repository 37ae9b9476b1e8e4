package fmc.formats.layout;

import fmc.api.InputException;
import fmc.formats.cells.Cells;
import fmc.formats.cells.Notation;
import fmc.formats.cells.NumberColumns;
import fmc.formats.cells.SampleRow;
import fmc.formats.files.Limits;
import fmc.formats.sheet.ColumnRole;
import fmc.formats.sheet.SheetColumns;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where a table starts among the rows that people put around it, and what its columns are.
 *
 * @param start the index, in the sample, of the first row of data
 * @param repeatable the lines of the header that are to be passed over wherever they come again
 * @param notes what the user should know about rows that were not taken as data
 */
public record TableLayout(SheetColumns heading, int start, List<SampleRow> repeatable, List<String> notes) {
    /** How many rows are enough to tell. */
    public static final int SAMPLE = 1000;

    /** What a source's parameter {@code header} means. */
    public static final String HEADER = "Whether the table starts with a row of names";

    /** What a source's parameter {@code headerRows} means. */
    public static final String HEADER_ROWS = "How many rows the header takes, with any row of units";

    /** What the user said about a table; null where nothing was said. */
    public record Given(@Nullable Boolean header, @Nullable Integer headerRows, List<String> missing) {
        public Given {
            if (headerRows != null && Boolean.FALSE.equals(header)) {
                throw new InputException("headerRows", "needs a header; remove it, or set \"header\" to true");
            }
            header = headerRows == null ? header : Boolean.TRUE;
        }
    }

    /**
     * Works the layout out from the first rows that are not blank.
     *
     * @param file the table's place in a message
     * @param unit what its rows are called there
     * @param whole whether the sample is the whole table
     */
    public static TableLayout of(String file, String unit, List<SampleRow> lines, Given given, boolean whole) {
        List<SampleRow> all = withoutWords(lines, given.missing());
        int width = SampleRow.usualWidth(all);
        Limits.check(file, all.size(), width);
        String place = file + ", " + unit;
        TableTop top = TableTop.of(all, width, given, place, unit);
        HeaderRows head = top.header();
        int start = top.start();
        List<SampleRow> repeatable = IntStream.range(
                        head == null ? start : Math.max(0, start - HeaderRows.MOST_ROWS), start)
                .mapToObj(lines::get)
                .filter(RepeatedHeaders::isDistinctive)
                .toList();
        List<SampleRow> rows = all.subList(start, all.size());
        List<SampleRow> body = rows.stream()
                .filter(row -> !RepeatedHeaders.isAmong(row, repeatable))
                .toList();
        Limits.check(file, body.size(), width);
        List<String> notes = new ArrayList<>(head == null ? List.of() : head.notes(given.header() == null));
        notes.addAll(RepeatedHeaders.notes(rows, repeatable, place));
        String first = place + " " + (head == null ? body : head.rows()).get(0).number();
        if (head == null
                && given.header() == null
                && width == 2
                && start > 0
                && mayBeOneColumn(all.get(start - 1), body)) {
            throw new InputException(
                    first,
                    "may be one number or two under a single name; set \"delimiter\" to \";\" for one, or \"header\" to false for two");
        }
        try {
            List<String> names =
                    head == null ? Collections.nCopies(extent(body), "") : names(head.names(), body, width);
            Limits.check(file, body.size(), names.size());
            int edge = rightEdge(names, body);
            if (edge < names.size()) {
                notes.add(file + ": the short block beyond the empty column " + (edge + 1)
                        + " is taken to be no part of the table (\"columns\" can choose from it)");
            }
            return new TableLayout(heading(names, head, body, whole, edge), start, repeatable, notes);
        } catch (InputException e) {
            throw e.place().isEmpty() ? new InputException(first, e.problem()) : e;
        }
    }

    /** Whether a row below the header is one of its lines again. */
    public boolean repeatsHeader(SampleRow row) {
        return RepeatedHeaders.isAmong(row, repeatable);
    }

    /** The first empty, unnamed column beyond which only the upper half of the rows hold anything; or else the width. */
    private static int rightEdge(List<String> names, List<SampleRow> body) {
        int lower = 0;
        for (SampleRow row : body.subList(body.size() / 2, body.size())) {
            lower = Math.max(lower, row.extent());
        }
        for (int c = Math.max(lower, 1); c < names.size() - 1; c++) {
            if (names.get(c).isEmpty()
                    && isEmpty(body, c)
                    && body.stream().anyMatch(row -> row.extent() == names.size())) {
                return c;
            }
        }
        return names.size();
    }

    /** The lines with the user's words for a gap written as an ordinary one. */
    private static List<SampleRow> withoutWords(List<SampleRow> lines, List<String> missing) {
        List<String> words =
                missing.stream().filter(word -> !Cells.isNumber(word)).toList();
        return words.isEmpty()
                ? lines
                : lines.stream().map(line -> line.replacing(words, "NA")).toList();
    }

    /** One column with decimal commas looks like a title above two columns of whole numbers. */
    private static boolean mayBeOneColumn(SampleRow title, List<SampleRow> body) {
        return !title.isRemark()
                && title.cells().size() == 1
                && body.stream()
                        .allMatch(line -> line.cell(1).chars().allMatch(Character::isDigit)
                                && line.cell(0).indexOf('.') < 0);
    }

    private static List<String> names(SampleRow header, List<SampleRow> body, int width) {
        List<String> names = new ArrayList<>();
        for (String cell : header.cells()) {
            names.add(Cells.text(cell));
        }
        // numpy.savetxt writes its header as a comment.
        if (header.isRemark() && names.get(0).startsWith("# ")) {
            names.set(0, Cells.trim(names.get(0).substring(1)));
        } else if (names.get(0).equals("#") && names.size() == width + 1) {
            names.remove(0);
        }
        int extent = extent(body);
        if (names.size() == width - 1 && extent == width && startsWithRowNames(body)) {
            names.add(0, "");
        }
        while (names.size() > Math.max(extent, 1) && names.get(names.size() - 1).isEmpty()) {
            names.remove(names.size() - 1);
        }
        return names;
    }

    private static boolean startsWithRowNames(List<SampleRow> body) {
        Set<String> seen = new HashSet<>();
        for (SampleRow line : body) {
            String name = line.cell(0);
            boolean counts = body.size() > 2 && name.equals(Integer.toString(seen.size() + 1));
            if (!(counts || line.quoted().get(0) || !Notation.looksNumeric(name)) || !seen.add(name)) {
                return false;
            }
        }
        return true;
    }

    /** The columns that are left without those that only a trailing delimiter makes. */
    private static int extent(List<SampleRow> body) {
        int usual = SampleRow.usualWidth(body);
        int extent = 0;
        for (SampleRow line : body) {
            extent = Math.max(extent, Math.min(usual, line.extent()));
        }
        return extent;
    }

    private static SheetColumns heading(
            List<String> given, @Nullable HeaderRows head, List<SampleRow> body, boolean whole, int edge) {
        boolean named = head != null;
        int index = head == null ? 0 : head.indexColumns();
        List<String> names = new ArrayList<>(given);
        boolean[] numeric = NumberColumns.of(body, names.size());
        List<ColumnRole> roles = new ArrayList<>();
        for (int c = 0; c < names.size(); c++) {
            String name = names.get(c);
            if (c < index) {
                roles.add(c == 0 ? ColumnRole.ID : numeric[c] ? ColumnRole.AUXILIARY : ColumnRole.TEXT);
            } else if (c >= edge || (named && name.isEmpty() && whole && isEmpty(body, c))) {
                roles.add(ColumnRole.AUXILIARY);
            } else if (named
                    && names.size() > 1
                    && ((c == 0 && name.isEmpty()) || name.equals("Unnamed: 0") || name.equals("...1"))) {
                roles.add(ColumnRole.ID);
                names.set(c, name.isEmpty() ? "row" : name);
            } else {
                roles.add(numeric[c] || isEmpty(body, c) ? ColumnRole.NUMBER : ColumnRole.TEXT);
            }
        }
        return new SheetColumns(names, named, roles);
    }

    private static boolean isEmpty(List<SampleRow> rows, int column) {
        for (SampleRow row : rows) {
            if (!Cells.isMissing(row.cell(column))) {
                return false;
            }
        }
        return true;
    }
}
