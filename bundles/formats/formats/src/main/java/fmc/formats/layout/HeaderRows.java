package fmc.formats.layout;

import fmc.api.InputException;
import fmc.formats.cells.Notation;
import fmc.formats.cells.SampleRow;
import fmc.formats.layout.HeaderDetector.Verdict;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A header of one row or several: names, further levels of names, units, and the row in which pandas names its index.
 *
 * @param numeric which columns hold numbers
 * @param place the file, and what its rows are called
 */
record HeaderRows(List<SampleRow> rows, boolean[] numeric, String place) {
    static final int MOST_ROWS = 8;

    /** The header that starts at the row {@code top}, and takes as many rows as the user said or as it shows. */
    static HeaderRows of(List<SampleRow> sample, int top, boolean[] numeric, @Nullable Integer given, String place) {
        int end = given == null ? top + 1 : (int) Math.min((long) top + given, sample.size());
        HeaderRows header = new HeaderRows(sample.subList(top, end), numeric, place);
        for (; given == null && end + 1 < sample.size() && end - top < MOST_ROWS; end++) {
            if (!header.goesOn(sample.get(end), sample.subList(end + 1, sample.size()))) {
                break;
            }
            header = new HeaderRows(sample.subList(top, end + 1), numeric, place);
        }
        return header;
    }

    private boolean goesOn(SampleRow row, List<SampleRow> below) {
        if (indexColumns() > 0 || row.isRemark() || row.filled() == 0) {
            return false;
        }
        if (isRule(row) || numbersColumns(row)) {
            return true;
        }
        List<String> cells = numberCells(row);
        if (cells.stream().allMatch(String::isEmpty)) {
            // pandas writes the index's name on a row of its own, but only below several levels.
            boolean repeats = !hasDistinctWords(rows.get(0));
            return rows.size() > 1
                    ? repeats || isUnlikeText(row, below)
                    : repeats && rows.get(0).cell(0).isEmpty() && isLowestLevel(rows.get(0));
        }
        if (isWords(row, cells, below)) {
            return true;
        }
        if (TotalLabels.isTotal(row.cell(0))) {
            return false;
        }
        // Numbers are a further level only where the names so far need one, or where pandas' row follows.
        Verdict verdict = rows.stream().anyMatch(this::hasDistinctWords)
                ? Verdict.VALUES
                : HeaderDetector.judge(row, below, numeric);
        boolean named = !numeric[0] && HeaderEvidence.ofText(row.cell(0), rest(below), 0) <= HeaderEvidence.HARDLY_EVER;
        if (verdict == Verdict.NAMES || ((named || verdict == Verdict.UNCLEAR) && isIndexRow(below.get(0)))) {
            return true;
        }
        if (verdict == Verdict.UNCLEAR
                || (named
                        && Preamble.startsWithDigit(below.get(below.size() / 2).cell(0)))) {
            throw new InputException(
                    place + " " + row.number(),
                    "may be values or more of the header: " + row.shown()
                            + "; set \"headerRows\" to the number of rows that the header takes");
        }
        return false;
    }

    /** In a workbook, pandas merges the upper levels' cells, so only the lowest is taken as names: mean, max, mean, max. */
    private boolean isLowestLevel(SampleRow row) {
        List<String> cells = numberCells(row);
        return row.number() > 1 && 2 * new HashSet<>(cells).size() <= cells.size();
    }

    /** Whether a row is a line drawn below the names, or has a dash for each unit. */
    private boolean isRule(SampleRow row) {
        boolean drawn = row.filled() == row.extent() || !numberCells(row).contains("");
        return drawn && row.cells().stream().allMatch(cell -> cell.chars().allMatch(c -> "-+=:| ".indexOf(c) >= 0));
    }

    /** Whether a row numbers the columns from 1, as official statistics do. A column of text must show that it is no data. */
    private boolean numbersColumns(SampleRow row) {
        int unnumbered = row.cell(0).isEmpty() ? 1 : 0;
        return !numeric[0]
                && row.filled() > 2
                && IntStream.range(unnumbered, numeric.length)
                        .allMatch(c -> row.cell(c)
                                .replace("(", "")
                                .replace(")", "")
                                .equals(Integer.toString(c + 1 - unnumbered)));
    }

    /** The rows that are surely data. */
    private static List<SampleRow> rest(List<SampleRow> below) {
        return below.subList(Math.min(MOST_ROWS, below.size() / 2), below.size());
    }

    /** Whether a row has words where numbers belong, as units or names do, and is not a row of data with words for gaps. */
    private boolean isWords(SampleRow row, List<String> cells, List<SampleRow> below) {
        List<String> words = cells.stream()
                .filter(cell -> !Notation.isGap(cell) && !Notation.looksNumeric(cell))
                .toList();
        // A quantity with no dimension has the unit 1.
        long numbers = cells.stream()
                .filter(cell -> Notation.looksNumeric(cell) && !(cell.equals("1") && words.size() > 1))
                .count();
        if (words.isEmpty() || numbers > 0) {
            return false;
        }
        Set<String> own = new HashSet<>(words);
        // Files that were joined repeat their row of units.
        if (rest(below).stream()
                .filter(line -> own.size() == 1 || !line.sameCells(row))
                .anyMatch(line -> numberCells(line).stream().anyMatch(own::contains))) {
            return false;
        }
        return own.size() > 1
                || words.get(0).matches("[(\\[].*[)\\]]|%")
                || (numeric.length > 1 && isUnlikeText(row, below));
    }

    /** Whether none of a row's cells in the columns of text could be one of theirs. */
    private boolean isUnlikeText(SampleRow row, List<SampleRow> below) {
        return IntStream.range(0, numeric.length)
                .allMatch(c -> numeric[c]
                        || Notation.isGap(row.cell(c))
                        || HeaderEvidence.ofText(row.cell(c), rest(below), c) < 1);
    }

    private List<String> numberCells(SampleRow row) {
        return IntStream.range(0, numeric.length)
                .filter(c -> numeric[c])
                .mapToObj(row::cell)
                .toList();
    }

    /** Whether a row alone tells the columns of numbers apart, and in words. The first column's name may be left out. */
    private boolean hasDistinctWords(SampleRow row) {
        List<String> cells = numberCells(row);
        return new HashSet<>(cells).size() == cells.size()
                && !cells.subList(Math.min(1, cells.size()), cells.size()).contains("")
                && !cells.stream().allMatch(Notation::looksNumeric);
    }

    /** Whether a row names only the first columns, and they are fewer than the rest. */
    private boolean isIndexRow(SampleRow row) {
        return row.filled() > 0
                && row.filled() == row.extent()
                && 2 * row.extent() <= numeric.length
                && row.cells().stream().noneMatch(Notation::looksNumeric);
    }

    /** How many of the first columns the header says are pandas' index. */
    int indexColumns() {
        SampleRow last = rows.get(rows.size() - 1);
        return rows.size() > 2
                        && !isRule(last)
                        && (isIndexRow(last)
                                || HeaderLevels.namesIndex(last, rows.get(rows.size() - 2), numeric.length))
                ? last.extent()
                : 0;
    }

    /** The first row that tells the columns apart, or else all the levels joined, as in "size mean". */
    SampleRow names() {
        if (rows.size() == 1) {
            return rows.get(0);
        }
        int index = indexColumns();
        List<SampleRow> levels = index > 0
                ? rows.subList(0, rows.size() - 1).stream()
                        .map(level -> unmerged(level, index))
                        .toList()
                : rows.stream()
                        .filter(row -> row.equals(rows.get(0)) || !(isRule(row) || numbersColumns(row)))
                        .toList();
        List<SampleRow> naming = levels.stream()
                .filter(this::hasDistinctWords)
                .findFirst()
                .map(List::of)
                .orElse(levels);
        List<String> names = new ArrayList<>();
        for (int c = 0; c < numeric.length; c++) {
            List<String> parts = parts(c < index ? rows.subList(levels.size(), rows.size()) : naming, c);
            names.add(String.join(" ", parts.isEmpty() && c > 0 ? parts(levels, c) : parts));
        }
        return new SampleRow(rows.get(0).number(), names, new BitSet());
    }

    /** A level in which each name also stands in the empty cells to its right, as it did when they were merged. */
    private SampleRow unmerged(SampleRow level, int from) {
        List<String> cells = new ArrayList<>();
        for (int c = 0; c < numeric.length; c++) {
            cells.add(
                    c > from && level.cell(c).isEmpty() && !level.equals(rows.get(rows.size() - 2))
                            ? cells.get(c - 1)
                            : level.cell(c));
        }
        return new SampleRow(level.number(), cells, level.quoted());
    }

    private static List<String> parts(List<SampleRow> levels, int column) {
        return levels.stream()
                .map(level -> level.cell(column))
                .filter(cell -> !cell.isEmpty())
                .distinct()
                .toList();
    }

    /** Says which rows were taken as the header, where that is not plain to see. */
    List<String> notes(boolean inferred) {
        List<String> notes = new ArrayList<>();
        SampleRow first = rows.get(0);
        if (inferred && first.quoted().isEmpty() && numberCells(first).stream().anyMatch(Notation::looksNumeric)) {
            notes.add(place + " " + first.number() + " is taken as names: " + first.shown()
                    + " (set \"header\" to false if it holds values)");
        }
        for (SampleRow row : rows.subList(1, inferred ? rows.size() : 1)) {
            notes.add(place + " " + row.number() + " is taken as part of the header: " + row.shown()
                    + " (\"headerRows\" says how many rows that takes, and \"skip\" how many come before it)");
        }
        return notes;
    }
}
