package fmc.formats.layout;

import fmc.formats.cells.Cells;
import fmc.formats.cells.Notation;
import fmc.formats.cells.SampleRow;
import java.util.List;
import java.util.stream.IntStream;

/** Tells a row of names from a row of values, by comparing it with the columns of numbers below it. */
final class HeaderDetector {
    enum Verdict {
        NAMES,
        VALUES,
        UNCLEAR
    }

    /** A row of numbers is names if measurements would be so odd with a chance below the first, and values above the second. */
    private static final double SURE = 1e-6;

    private static final double DOUBTFUL = 2e-3;

    private HeaderDetector() {}

    /** Judges a row, given those below it and which of their columns hold numbers. */
    static Verdict judge(SampleRow row, List<SampleRow> below, boolean[] numeric) {
        int words = 0;
        int columns = 0;
        int numbers = 0;
        boolean marked = !below.isEmpty();
        // R leaves out the name of the column of row names.
        int shift = row.cells().size() == numeric.length - 1 ? 1 : 0;
        for (int c = shift; c < numeric.length; c++) {
            String cell = row.cell(c - shift);
            columns += numeric[c] ? 1 : 0;
            if (numeric[c] && !cell.isEmpty()) {
                marked = marked
                        && row.quoted().get(c - shift)
                        && !below.get(0).quoted().get(c);
                if (Notation.looksNumeric(cell)) {
                    numbers++;
                } else if (!Notation.isGap(cell)) {
                    words++;
                }
            }
        }
        if (columns == 0) {
            boolean values = row.quoted().isEmpty()
                    && row.cells().stream().allMatch(cell -> Cells.isMissing(cell) || Notation.looksNumeric(cell));
            return values ? Verdict.VALUES : Verdict.NAMES;
        }
        if (words > numbers
                || (marked
                        && row.filled() > 0
                        && (words > 0 || numbers > 0 || !row.cells().contains("")))) {
            return Verdict.NAMES;
        }
        if (words == 0 && row.cell(0).isEmpty() && row.extent() > 1 && countsFromZero(row) && hasRowNames(below)) {
            return Verdict.NAMES;
        }
        HeaderEvidence oddity = HeaderEvidence.of(row, below, numeric);
        // A first row of measurements may be odd in one way: an outlier, or the start of a series.
        boolean wordy = words > 0 || oddity.text() < 1;
        boolean oddTwice = oddity.size() < 1 && (wordy || oddity.order() <= HeaderEvidence.HARDLY_EVER);
        if (oddTwice && oddity.chance() * (words > 0 ? HeaderEvidence.HARDLY_EVER : 1) < SURE) {
            return Verdict.NAMES;
        }
        // A table that names its rows seldom leaves its columns unnamed.
        if (!numeric[0]
                && oddity.order() <= HeaderEvidence.HARDLY_EVER
                && (oddity.size() < 1 || (numbers > 2 && isYears(row)))) {
            return Verdict.NAMES;
        }
        boolean likely = !numeric[0] && oddity.order() < 1 && oddity.text() * oddity.size() < 1;
        return words > 0 || (numbers > 0 && oddity.chance() < (likely ? 20 * DOUBTFUL : DOUBTFUL))
                ? Verdict.UNCLEAR
                : Verdict.VALUES;
    }

    /** How pandas heads columns that have no names. */
    private static boolean countsFromZero(SampleRow row) {
        return IntStream.range(1, row.extent()).allMatch(c -> row.cell(c).equals(Integer.toString(c - 1)));
    }

    private static boolean isYears(SampleRow row) {
        return IntStream.range(1, row.extent()).allMatch(c -> row.cell(c).matches("(19|20)\\d\\d"));
    }

    private static boolean hasRowNames(List<SampleRow> below) {
        return !below.isEmpty() && !below.get(0).cell(0).isEmpty();
    }
}
