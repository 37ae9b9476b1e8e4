package fmc.formats.layout;

import fmc.api.InputException;
import fmc.formats.cells.Cells;
import fmc.formats.cells.Notation;
import fmc.formats.cells.SampleRow;
import fmc.formats.layout.HeaderDetector.Verdict;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells the titles and metadata above a table from the table's first row. */
final class Preamble {
    private static final int LONGEST_PREAMBLE = 100;

    /** So many different words at the top of a column of numbers are the keys of metadata. */
    private static final int FEWEST_KEYS = 3;

    private Preamble() {}

    static Verdict judge(List<SampleRow> sample, int row, boolean[] numeric) {
        return HeaderDetector.judge(sample.get(row), sample.subList(row + 1, sample.size()), numeric);
    }

    /** The first row that spans the table and fills more than half of it. */
    static int firstFull(List<SampleRow> sample, int width) {
        int live = 0;
        for (SampleRow line : sample) {
            live = line.cells().size() == width ? Math.max(live, line.filled()) : live;
        }
        for (int i = marked(sample); i < Math.min(sample.size(), LONGEST_PREAMBLE); i++) {
            SampleRow line = sample.get(i);
            int filled = line.filled();
            boolean unnamedFirst = line.cell(0).isEmpty() && filled == 1 && live == 2;
            if (line.cells().size() >= width - 1 && (2 * filled > live || unnamedFirst)) {
                return i;
            }
        }
        return 0;
    }

    /** Whether the next row is a better header: this one is a remark or metadata, stands apart, or names only groups. */
    static boolean yieldsToNext(List<SampleRow> sample, int row, boolean[] numeric) {
        SampleRow line = sample.get(row);
        SampleRow next = sample.get(row + 1);
        // A header of R or pandas lacks one name, that of the row names.
        int unnamed = line.cell(0).isEmpty() || line.quoted().get(0) ? 1 : 0;
        boolean lesser = line.isRemark() || next.filled() > line.filled() + unnamed;
        for (boolean any : numeric) {
            if (any) {
                boolean apart =
                        next.number() > line.number() + 1 && sample.get(row + 2).number() == next.number() + 1;
                Verdict verdict = lesser || apart || isMetadata(line, next, numeric.length)
                        ? judge(sample, row + 1, numeric)
                        : Verdict.VALUES;
                return verdict == Verdict.NAMES || (lesser && verdict == Verdict.UNCLEAR);
            }
        }
        return false;
    }

    /** How many lines at the top start with the same mark, as in "!Series_title". One alone may be a header. */
    private static int marked(List<SampleRow> sample) {
        String first = sample.get(0).cell(0);
        int count = 0;
        if (!first.isEmpty() && "!@*".indexOf(first.charAt(0)) >= 0) {
            while (count < sample.size() && sample.get(count).cell(0).startsWith(first.substring(0, 1))) {
                count++;
            }
        }
        return count > 1 && count < sample.size() ? count : 0;
    }

    /** Whether a line above a full row of names is wider than the table, or holds keys with their values. */
    private static boolean isMetadata(SampleRow line, SampleRow next, int width) {
        List<String> names = next.cells().subList(0, next.extent());
        if (names.size() != width
                || new HashSet<>(names).size() < width
                || Notation.looksNumeric(next.cell(width - 1))) {
            return false;
        }
        if (line.filled() > width && !line.isRemark()) {
            return true;
        }
        // Units are short, or have brackets and signs.
        boolean units = String.join("", names).length() < 3 * width
                || names.stream().anyMatch(name -> name.matches("[(\\[].*|.*[/%\\u00B0].*"));
        boolean pairs = line.cell(0).endsWith(":") || (startsWithDigit(line.cell(1)) && !startsWithDigit(line.cell(2)));
        boolean keyBelow = next.cell(0).matches("(?i)id|name|sample|subject") && !HeaderEvidence.isKey(line.cell(0));
        return !units && (pairs || keyBelow);
    }

    static boolean startsWithDigit(String cell) {
        return !cell.isEmpty() && Character.isDigit(cell.charAt(0));
    }

    /** Without a header, only what cannot be a row of data is passed over. */
    static boolean isTitle(SampleRow line, boolean named, boolean numericFirst) {
        boolean words = !Cells.isMissing(line.cell(0)) && !Notation.looksNumeric(line.cell(0));
        if (named) {
            return line.filled() <= 1
                    || line.cells().stream().anyMatch(cell -> !Cells.isMissing(cell) && !Cells.isNumber(cell));
        }
        return line.isRemark()
                || (words && line.filled() == 1 && (numericFirst || line.cells().size() == 1));
    }

    /** Refuses a first column of numbers that starts with several different words, as instruments' metadata does. */
    static void refuseKeys(List<SampleRow> body, String place, String unit) {
        Set<String> keys = new HashSet<>();
        int count = 0;
        while (count < body.size() && isWord(body.get(count).cell(0))) {
            keys.add(body.get(count++).cell(0));
        }
        if (keys.size() >= FEWEST_KEYS && count < body.size()) {
            SampleRow last = body.get(count - 1);
            boolean names = last.filled() > 1 && last.cells().stream().allMatch(Preamble::isWord);
            throw new InputException(
                    place + " " + body.get(0).number(),
                    "starts " + count + " " + unit + "s of words above a column of numbers; if they describe the table,"
                            + " set \"skip\" to " + (last.number() - (names ? 1 : 0)));
        }
    }

    private static boolean isWord(String cell) {
        return !Notation.isGap(cell) && !Notation.looksNumeric(cell);
    }
}
