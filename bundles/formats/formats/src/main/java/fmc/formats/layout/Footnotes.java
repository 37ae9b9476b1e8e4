package fmc.formats.layout;

import fmc.formats.cells.Notation;
import fmc.formats.cells.SampleRow;
import java.util.List;
import java.util.regex.Pattern;

/** Finds the notes that people write below a table, such as "Source: survey 2020". */
public final class Footnotes {
    /** No more lines than this are notes. */
    public static final int MOST_LINES = 100;

    /** Apart, so that a table that ends in a row of data never waits for them to compile. */
    private static final class Forms {
        static final Pattern HEADING = Pattern.compile("(?is)((data )?sources?|(foot)?notes?) ?:.*");
        static final Pattern MARKED =
                Pattern.compile("(?s)[*!\\u2020\\u2021\\u00A9].*|\\p{Punct}{3,}|.*(: |://).*|.*:");
    }

    /** Rows of the table that hold numbers. */
    private final List<SampleRow> rows;

    private final int width;

    private Footnotes(List<SampleRow> rows) {
        this.width = SampleRow.usualWidth(rows);
        this.rows = rows.stream().filter(row -> row.cells().size() == width).toList();
    }

    /**
     * Where a table ends among its last lines: above any notes, and above the rows of bare delimiters that spreadsheets leave.
     *
     * @param sample the table's first lines
     */
    public static int start(List<SampleRow> last, List<SampleRow> sample) {
        int end = last.size();
        while (end > 1
                && last.get(end - 1).filled() == 0
                && last.get(end - 1).cells().size() > 1) {
            end--;
        }
        int run = end;
        while (run > 0 && end - run < MOST_LINES && mayBeNote(last.get(run - 1))) {
            run--;
        }
        if (run == end) {
            return end;
        }
        Footnotes table = new Footnotes(sample.stream()
                .filter(line -> numbers(line) > 0 && !isHeading(line))
                .toList());
        for (int i = Math.max(run, 1); i < end && !table.rows.isEmpty(); i++) {
            if (table.isNote(last.get(i), standsApart(last, i))) {
                while (i > 1 && last.get(i - 1).filled() == 0) {
                    i--;
                }
                return i;
            }
        }
        return end;
    }

    /** What to tell the user about the lines that were passed over. */
    public static List<String> notes(String file, List<SampleRow> footnotes) {
        return footnotes.stream()
                .filter(line -> line.filled() > 0)
                .limit(1)
                .map(line -> file + ": the table is taken to end above the footnote " + line.shown())
                .toList();
    }

    private static boolean mayBeNote(SampleRow line) {
        return line.filled() == 0 || (!Notation.looksNumeric(first(line)) && (numbers(line) <= 1 || isHeading(line)));
    }

    /** Whether an empty line parts this one from rows that have none between them. */
    private static boolean standsApart(List<SampleRow> lines, int at) {
        boolean gap = lines.get(at - 1).filled() == 0
                || lines.get(at).number() > lines.get(at - 1).number() + 1;
        return gap && (at < 2 || lines.get(at - 1).number() == lines.get(at - 2).number() + 1);
    }

    /** Whether a line starts the notes: it reads as prose, and does not fit the table as a row with gaps would. */
    private boolean isNote(SampleRow line, boolean apart) {
        String first = first(line);
        if (Notation.isGap(first) || line.isRemark() || line.cells().stream().anyMatch(Footnotes::hasStrayQuote)) {
            return false;
        }
        if (isHeading(line)) {
            return true;
        }
        boolean ragged = line.cells().size() != width;
        int words = words(first);
        if (numbers(line) > 0) {
            return ragged && (apart || words > 2);
        }
        boolean amongNumbers = Notation.looksNumeric(rows.get(rows.size() / 2).cell(0));
        if (Forms.MARKED.matcher(first).matches()) {
            return ragged
                    || rows.stream()
                            .noneMatch(row -> Forms.MARKED.matcher(row.cell(0)).matches());
        } else if (ragged || apart) {
            return (ragged && apart) || words > 1 || (amongNumbers && line.filled() < width);
        }
        int longest = rows.stream().mapToInt(row -> words(row.cell(0))).max().orElse(0);
        return words > longest + (amongNumbers ? 1 : 2) && (line.filled() == 1 || line.filled() < width);
    }

    private static boolean isHeading(SampleRow line) {
        return first(line).indexOf(':') > 0
                && Forms.HEADING.matcher(first(line)).matches();
    }

    /** The last lines may have been cut from inside quotes, and then only seem to be lines. */
    private static boolean hasStrayQuote(String cell) {
        return cell.chars().filter(c -> c == '"').count() % 2 == 1;
    }

    private static String first(SampleRow line) {
        for (String cell : line.cells()) {
            if (!cell.isEmpty()) {
                return cell;
            }
        }
        return "";
    }

    private static int words(String cell) {
        return cell.split("\\s+", -1).length;
    }

    private static long numbers(SampleRow line) {
        return line.cells().stream().filter(Notation::looksNumeric).limit(2).count();
    }
}
