package fmc.formats.layout;

import fmc.api.InputException;
import fmc.formats.cells.Cells;
import fmc.formats.cells.Notation;
import fmc.formats.cells.NumberColumns;
import fmc.formats.cells.SampleRow;
import fmc.formats.files.Limits;
import fmc.formats.layout.HeaderDetector.Verdict;
import fmc.formats.sheet.ColumnRole;
import fmc.formats.sheet.SheetColumns;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a table starts among the rows that people put around it, and what its columns are.
 *
 * @param start the index, in the sample, of the first row of data
 * @param notes what the user should know about rows that were not taken as data
 */
public record TableLayout(SheetColumns heading, int start, List<String> notes) {
    /** How many rows are enough to tell. */
    public static final int SAMPLE = 1000;

    /** What a source's parameter {@code header} means. */
    public static final String HEADER = "Whether the table starts with a row of names";

    /** What a source's parameter {@code headerRows} means. */
    public static final String HEADER_ROWS = "How many rows the header takes, with any row of units";

    private static final int LONGEST_PREAMBLE = 100;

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
        Boolean header = given.header();
        List<SampleRow> sample = withoutWords(lines, given.missing());
        int width = SampleRow.usualWidth(sample);
        Limits.check(file, sample.size(), width);
        int top = firstFull(sample, width);
        boolean[] numeric =
                NumberColumns.of(sample.subList(Math.min(top + 1, sample.size() - 1), sample.size()), width);
        Verdict verdict = judge(sample, top, numeric);
        while (top + 2 < sample.size() && verdict != Verdict.VALUES && yieldsToNext(sample, top, numeric)) {
            verdict = judge(sample, ++top, numeric);
        }
        String place = file + ", " + unit + " " + sample.get(top).number();
        if (header == null && verdict == Verdict.UNCLEAR) {
            throw new InputException(
                    place,
                    "may be names or values: "
                            + sample.get(top).shown()
                            + "; set \"header\" to true or false, or \"skip\" what is above the table");
        }
        boolean named = header == null ? verdict == Verdict.NAMES : header;
        int titles = 0;
        while (titles < top && isTitle(sample.get(titles), named, numeric[0])) {
            titles++;
        }
        if (named && titles < top) {
            throw new InputException(
                    place,
                    "looks like a header, but there are values above it; set \"skip\" to the number of " + unit
                            + "s before the table");
        }
        HeaderRows head = named ? HeaderRows.of(sample, top, numeric, given.headerRows(), file + ", " + unit) : null;
        int start = head == null ? titles : top + head.rows().size();
        List<SampleRow> body = sample.subList(start, sample.size());
        Limits.check(file, body.size(), width);
        if (!named && header == null && width == 2 && start > 0 && mayBeOneColumn(sample.get(start - 1), body)) {
            throw new InputException(
                    place,
                    "may be one number or two under a single name; set \"delimiter\" to \";\" for one, or \"header\" to false for two");
        }
        try {
            List<String> names =
                    head == null ? Collections.nCopies(extent(body), "") : names(head.names(), body, width);
            Limits.check(file, body.size(), names.size());
            return new TableLayout(
                    heading(names, head, body, whole), start, head == null ? List.of() : head.notes(header == null));
        } catch (InputException e) {
            throw e.place().isEmpty() ? new InputException(place, e.problem()) : e;
        }
    }

    /** The lines with the user's words for a gap written as an ordinary one. */
    private static List<SampleRow> withoutWords(List<SampleRow> lines, List<String> missing) {
        List<String> words =
                missing.stream().filter(word -> !Cells.isNumber(word)).toList();
        return words.isEmpty()
                ? lines
                : lines.stream().map(line -> line.replacing(words, "NA")).toList();
    }

    private static Verdict judge(List<SampleRow> sample, int row, boolean[] numeric) {
        return HeaderDetector.judge(sample.get(row), sample.subList(row + 1, sample.size()), numeric);
    }

    /** The first row that spans the table and fills more than half of it. */
    private static int firstFull(List<SampleRow> sample, int width) {
        int live = 0;
        for (SampleRow line : sample) {
            live = line.cells().size() == width ? Math.max(live, line.filled()) : live;
        }
        for (int i = 0; i < Math.min(sample.size(), LONGEST_PREAMBLE); i++) {
            SampleRow line = sample.get(i);
            int filled = line.filled();
            boolean unnamedFirst = line.cell(0).isEmpty() && filled == 1 && live == 2;
            if (line.cells().size() >= width - 1 && (2 * filled > live || unnamedFirst)) {
                return i;
            }
        }
        return 0;
    }

    /** Whether the next row is a better header: this one is a remark, stands apart, or names only groups of columns. */
    private static boolean yieldsToNext(List<SampleRow> sample, int row, boolean[] numeric) {
        SampleRow line = sample.get(row);
        SampleRow next = sample.get(row + 1);
        // A header of R or pandas lacks one name, that of the row names.
        int unnamed = line.cell(0).isEmpty() || line.quoted().get(0) ? 1 : 0;
        boolean lesser = line.isRemark() || next.filled() > line.filled() + unnamed;
        for (boolean any : numeric) {
            if (any) {
                boolean apart =
                        next.number() > line.number() + 1 && sample.get(row + 2).number() == next.number() + 1;
                Verdict verdict = lesser || apart ? judge(sample, row + 1, numeric) : Verdict.VALUES;
                return verdict == Verdict.NAMES || (lesser && verdict == Verdict.UNCLEAR);
            }
        }
        return false;
    }

    /** Without a header, only what cannot be a row of data is passed over. */
    private static boolean isTitle(SampleRow line, boolean named, boolean numericFirst) {
        boolean words = !Cells.isMissing(line.cell(0)) && !Notation.looksNumeric(line.cell(0));
        if (named) {
            return line.filled() <= 1
                    || line.cells().stream().anyMatch(cell -> !Cells.isMissing(cell) && !Cells.isNumber(cell));
        }
        return line.isRemark()
                || (words && line.filled() == 1 && (numericFirst || line.cells().size() == 1));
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
            List<String> given, @Nullable HeaderRows head, List<SampleRow> body, boolean whole) {
        boolean named = head != null;
        int index = head == null ? 0 : head.indexColumns();
        List<String> names = new ArrayList<>(given);
        boolean[] numeric = NumberColumns.of(body, names.size());
        List<ColumnRole> roles = new ArrayList<>();
        for (int c = 0; c < names.size(); c++) {
            String name = names.get(c);
            if (c < index) {
                roles.add(c == 0 ? ColumnRole.ID : numeric[c] ? ColumnRole.AUXILIARY : ColumnRole.TEXT);
            } else if (named && name.isEmpty() && whole && isEmpty(body, c)) {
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
