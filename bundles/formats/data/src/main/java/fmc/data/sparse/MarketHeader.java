package fmc.data.sparse;

import fmc.data.text.LineReader;
import fmc.formats.cells.Cells;
import fmc.formats.sparse.ScatteredEntries;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the first lines of a Matrix Market file say.
 *
 * @param coordinate whether each entry has its row and column; otherwise all are listed, column by column
 * @param pattern whether entries have no values, and stand for 1
 * @param mirror what an entry off the diagonal is multiplied by to give its mirror image; 0 if it has none
 * @param count the number of entries in the file
 */
record MarketHeader(boolean coordinate, boolean pattern, int mirror, long rows, long columns, long count) {
    private static final Pattern BANNER = Pattern.compile(
            "%%?matrixmarket matrix (coordinate|array) (real|double|integer|unsigned-integer|pattern) (general|symmetric|skew-symmetric)");

    /** Leaves the lines at the first entry. */
    static MarketHeader read(LineReader lines) throws IOException {
        String first = Objects.requireNonNullElse(lines.next(), "");
        Matcher banner = BANNER.matcher(String.join(" ", LineReader.words(first.toLowerCase(Locale.ROOT))));
        if (!banner.matches()) {
            throw lines.fault("a Matrix Market file of real numbers starts like"
                    + " %%MatrixMarket matrix coordinate real general; correct " + Cells.show(first));
        }
        boolean coordinate = banner.group(1).equals("coordinate");
        int mirror = banner.group(3).equals("general") ? 0 : banner.group(3).equals("symmetric") ? 1 : -1;
        List<String> sizes = LineReader.words(Objects.requireNonNullElse(lines.next('%'), ""));
        if (sizes.size() != (coordinate ? 3 : 2) || !sizes.stream().allMatch(size -> size.matches("\\d{1,18}"))) {
            throw lines.fault("must give the numbers of rows" + (coordinate ? ", columns and entries" : " and columns")
                    + "; correct it");
        }
        long rows = Long.parseLong(sizes.get(0));
        long columns = Long.parseLong(sizes.get(1));
        if (mirror != 0 && rows != columns) {
            throw lines.fault("a symmetric matrix has as many rows as columns; correct the sizes, or call it general");
        }
        long count =
                coordinate ? Long.parseLong(sizes.get(2)) : mirror == 0 ? rows * columns : rows * (rows + mirror) / 2;
        return new MarketHeader(coordinate, banner.group(2).equals("pattern"), mirror, rows, columns, count);
    }

    /** Gives a sink every entry that follows the header. */
    long scan(LineReader lines, ScatteredEntries.Sink sink) throws IOException {
        long seen = 0;
        long column = 0;
        // Without coordinates, a mirrored matrix lists only its lower triangle, and a skew one not even the diagonal.
        long row = mirror < 0 ? 1 : 0;
        for (String line = lines.next('%'); line != null; line = lines.next('%')) {
            NumberScanner words = new NumberScanner(line, lines);
            if (++seen > count) {
                throw lines.fault("is past the " + count + " entries that the file states; correct that number");
            } else if (coordinate) {
                row = index(words, rows, lines);
                column = index(words, columns, lines);
            }
            double value = value(words, lines);
            sink.add(row, column, value);
            if (mirror != 0 && row != column) {
                sink.add(column, row, mirror * value);
            }
            if (++row == rows) {
                column++;
                row = mirror == 0 ? 0 : mirror > 0 ? column : column + 1;
            }
        }
        if (seen < count) {
            throw lines.fault(
                    "ends after " + seen + " of the " + count + " entries that it states; copy or write it again");
        }
        return seen;
    }

    private static long index(NumberScanner words, long size, LineReader lines) {
        if (!words.next()) {
            throw lines.fault("ends within an entry; correct it, or copy the file again if it is cut short");
        }
        long index = words.index();
        if (index < 1 || index > size) {
            throw lines.fault("an entry starts with its row and its column, which here must be from 1 to " + size
                    + "; correct " + Cells.show(words.word()));
        }
        return index - 1;
    }

    private double value(NumberScanner words, LineReader lines) {
        boolean valued = words.next();
        double value = valued ? words.number() : 1;
        if (valued == pattern || words.next()) {
            throw lines.fault("an entry of this file has " + (pattern ? "no value" : "one value") + "; correct it");
        }
        return value;
    }
}
