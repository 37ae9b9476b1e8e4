package fmc.data.csv;

import fmc.data.text.TextFile;
import fmc.formats.cells.SampleRow;
import fmc.formats.sheet.CellException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/** The last lines of a file, in which footnotes are looked for, and the byte of the text at which each starts. */
record FileTail(List<SampleRow> lines, List<Long> offsets) {
    private static final int BYTES = 1 << 13;

    /** Text that is gzipped or not UTF-8 must be read through to find its end, which is done up to these sizes. */
    private static final long LARGEST_FILE = 16 << 20;

    private static final long LONGEST_TEXT = 64 << 20;

    private static final FileTail UNKNOWN = new FileTail(List.of(), List.of());

    /** Of a file that is all in its sample. */
    static FileTail of(FileHead.Sample whole) {
        return new FileTail(
                whole.lines(), whole.offsets().stream().map(Long::valueOf).toList());
    }

    static FileTail read(TextFile text, byte delimiter) {
        long size = text.file().size();
        if (!text.isPlain() && size > LARGEST_FILE) {
            return UNKNOWN;
        }
        return text.utf8(in -> read(in, text.isPlain() ? Math.max(0, size - 2 * BYTES) : 0, delimiter));
    }

    private static FileTail read(InputStream in, long from, byte delimiter) throws IOException {
        in.skipNBytes(from);
        byte[] bytes = new byte[2 * BYTES + 1];
        long start = from;
        int length = in.readNBytes(bytes, 0, 2 * BYTES);
        for (; length == 2 * BYTES; start += BYTES) {
            if (start - from > LONGEST_TEXT) {
                return UNKNOWN;
            }
            System.arraycopy(bytes, BYTES, bytes, 0, BYTES);
            length = BYTES + in.readNBytes(bytes, BYTES, BYTES);
        }
        bytes[length] = '\n';
        Tokens tokens = new Tokens(bytes, 0, length, delimiter);
        tokens.skipLine();
        FileTail tail = new FileTail(new ArrayList<>(), new ArrayList<>());
        try {
            while (tokens.nextRow()) {
                tail.offsets.add(start + tokens.at);
                tail.lines.add(FileHead.line(tokens, tokens.lines));
            }
            return tail;
        } catch (CellException e) {
            // Reading the whole file finds the fault again, if it is one, and knows its line.
            return UNKNOWN;
        }
    }

    /** Where a line starts; past any text if there is no such line. */
    long offset(int line) {
        return line < offsets.size() ? offsets.get(line) : Long.MAX_VALUE;
    }
}
