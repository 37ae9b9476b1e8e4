package fmc.data.csv;

import fmc.api.InputException;
import fmc.formats.cells.Cells;
import fmc.formats.cells.Notation;
import fmc.formats.cells.SampleRow;
import fmc.formats.files.DataFile;
import fmc.formats.files.Limits;
import fmc.formats.sheet.CellException;
import fmc.formats.sheet.SheetColumns;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The start of a file, from which its delimiter and its layout are worked out. */
final class FileHead {
    private static final int FIRST_BYTES = 1 << 18;
    private static final int FEWEST_LINES = 16;
    private static final int DELIMITER_ROWS = 50;

    /** A wide table is judged by fewer rows. */
    private static final int MOST_CELLS = 500_000;

    private static final byte[] DELIMITERS = {'\t', ';', ',', '|', ' '};

    private final DataFile file;
    private final byte[] bytes;
    private final int length;
    private final boolean whole;
    private final int skip;

    /**
     * The first rows, and where each starts.
     *
     * @param fault what stopped the reading early, if anything did
     */
    record Sample(
            List<SampleRow> lines,
            List<Integer> offsets,
            boolean whole,
            @Nullable InputException fault) {
        /** The rows that start before a byte. */
        List<SampleRow> before(long limit) {
            return lines.subList(
                    0, (int) offsets.stream().filter(offset -> offset < limit).count());
        }
    }

    private FileHead(DataFile file, byte[] bytes, int length, boolean whole, int skip) {
        this.file = file;
        this.bytes = bytes;
        this.length = length;
        this.whole = whole;
        this.skip = skip;
    }

    static FileHead read(InputStream in, DataFile file, int skip) throws IOException {
        byte[] bytes = new byte[0];
        int length = 0;
        for (int size = FIRST_BYTES; ; size = Math.min(4 * size, Limits.LINE)) {
            bytes = Arrays.copyOf(bytes, size + 1);
            length += in.readNBytes(bytes, length, size - length);
            bytes[length] = '\n';
            int lines = countLines(bytes, length, file);
            if (lines < 2 && length == Limits.LINE) {
                throw file.fault("has no two rows in its first " + (Limits.LINE >> 20)
                        + " MB, which is the limit; check its format");
            }
            if (length < size || lines - skip >= FEWEST_LINES || size == Limits.LINE) {
                return new FileHead(file, bytes, length, length < size, skip);
            }
        }
    }

    private static int countLines(byte[] bytes, int length, DataFile file) {
        int lines = 0;
        for (int i = 0; i < length; i++) {
            if (bytes[i] == 0 && lines == 0) {
                throw file.fault(
                        "is not UTF-8 text; save it as such, set \"encoding\" (for example to \"UTF-16\"), or set \"type\" to its format");
            }
            lines += !Tokens.isBreak(bytes[i]) && Tokens.isBreak(bytes[i + 1]) && i + 1 < length ? 1 : 0;
        }
        return lines;
    }

    /** The delimiter that gives the most rows of one width, and the most numbers in them. */
    byte delimiter() {
        byte best = ',';
        double most = 0;
        for (byte delimiter : DELIMITERS) {
            List<SampleRow> lines = sample(delimiter, DELIMITER_ROWS).lines;
            int width = SampleRow.usualWidth(lines);
            double score = 0;
            for (SampleRow line : lines) {
                score += width > 1 && line.cells().size() == width ? 1 + shareOfValues(line) : 0;
            }
            // Blanks are also found inside cells, so they must do clearly better than a real delimiter.
            if (score > (delimiter == ' ' ? 1.1 * most : most)) {
                most = score;
                best = delimiter;
            }
        }
        return best;
    }

    private static double shareOfValues(SampleRow line) {
        int cells = Math.min(line.cells().size(), 32);
        int values = 0;
        for (String cell : line.cells().subList(0, cells)) {
            values += Notation.isGap(cell) || (!cell.endsWith(",") && Notation.looksNumeric(cell)) ? 1 : 0;
        }
        return (double) values / cells;
    }

    Sample sample(byte delimiter, int rows) {
        boolean marked = length >= 3 && bytes[0] == (byte) 0xEF && bytes[1] == (byte) 0xBB && bytes[2] == (byte) 0xBF;
        Tokens tokens = new Tokens(bytes, marked ? 3 : 0, length, delimiter);
        while (tokens.lines < skip && tokens.at < length) {
            tokens.skipLine();
        }
        List<SampleRow> lines = new ArrayList<>();
        List<Integer> offsets = new ArrayList<>();
        int cells = 0;
        while (tokens.nextRow()) {
            int offset = tokens.at;
            long number = tokens.lines + 1L;
            SampleRow line;
            try {
                line = line(tokens, number);
            } catch (CellException e) {
                boolean cutOff = !whole && tokens.at >= length && lines.size() > 1;
                return new Sample(
                        lines,
                        offsets,
                        false,
                        cutOff ? null : e.at(file + ", line " + number, SheetColumns.numbers(0)));
            }
            boolean enough = lines.size() == rows || (lines.size() > 2 && cells > MOST_CELLS);
            if (enough || (!whole && tokens.at >= length)) {
                return new Sample(lines, offsets, false, null);
            }
            cells += line.cells().size();
            lines.add(line);
            offsets.add(offset);
        }
        return new Sample(lines, offsets, whole, null);
    }

    /** The bytes of some of a sample's rows, each without its line break. A row of data must follow them. */
    List<byte[]> bytesOf(Sample sample, List<SampleRow> rows) {
        List<byte[]> all = new ArrayList<>();
        for (SampleRow row : rows) {
            int index = sample.lines.indexOf(row);
            int end = sample.offsets.get(index + 1);
            while (Tokens.isBreak(bytes[end - 1]) || bytes[end - 1] == ' ') {
                end--;
            }
            all.add(Arrays.copyOfRange(bytes, sample.offsets.get(index), end));
        }
        return all;
    }

    /** Reads the row that starts here. */
    static SampleRow line(Tokens tokens, long number) {
        List<String> cells = new ArrayList<>();
        BitSet quoted = new BitSet();
        do {
            if (cells.size() == Limits.COLUMNS) {
                throw new CellException(
                        -1, "has more than " + Limits.COLUMNS + " cells, which is the limit; check the file's format");
            }
            tokens.cell(cells.size());
            quoted.set(cells.size(), tokens.quoted);
            String text = tokens.text();
            cells.add(tokens.quoted && Cells.isNumber(text.strip()) ? text.strip() : text);
        } while (tokens.nextCell());
        return new SampleRow(number, cells, quoted);
    }
}
