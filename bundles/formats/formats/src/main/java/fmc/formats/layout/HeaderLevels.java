package fmc.formats.layout;

import fmc.formats.cells.Notation;
import fmc.formats.cells.SampleRow;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the upper levels of a header whose cells were merged. They are mostly empty, and so look like titles. */
final class HeaderLevels {
    private static final int DEEPEST = 12;

    private HeaderLevels() {}

    /** The row in which pandas names its index below several levels of names, or −1. */
    static int indexRow(List<SampleRow> sample, int width) {
        for (int i = 2; i < Math.min(sample.size() - 1, DEEPEST); i++) {
            SampleRow lowest = sample.get(i - 1);
            if (namesIndex(sample.get(i), lowest, width)
                    && sample.get(i - 2).cell(0).isEmpty()
                    && first(sample, i - 1) < i - 1) {
                return i;
            }
        }
        return -1;
    }

    /** Whether a row has words in just the first columns, and the level above names all the others. */
    static boolean namesIndex(SampleRow row, SampleRow above, int width) {
        int index = row.extent();
        return index > 0
                && index < width
                && row.filled() == index
                && IntStream.range(index, width).noneMatch(c -> above.cell(c).isEmpty())
                && above.cells().stream().limit(index - 1).allMatch(String::isEmpty)
                && row.cells().stream().noneMatch(Notation::looksNumeric);
    }

    /** The header's first row, given a later one. A level has gaps before or between its names, which a title has not. */
    static int first(List<SampleRow> sample, int later) {
        int first = later;
        for (; first > 0; first--) {
            SampleRow above = sample.get(first - 1);
            if (above.number() + 1 < sample.get(first).number()
                    || above.isRemark()
                    || above.filled() == above.extent()) {
                break;
            }
        }
        return first;
    }
}
