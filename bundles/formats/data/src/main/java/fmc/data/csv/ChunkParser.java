package fmc.data.csv;

import fmc.api.InputException;
import fmc.api.data.Block;
import fmc.api.source.Cleaning;
import fmc.formats.cells.Cells;
import fmc.formats.layout.TotalLabels;
import fmc.formats.sheet.BlockBuilder;
import fmc.formats.sheet.CellException;
import fmc.formats.sheet.RequestedColumns;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Parses one chunk of rows. It counts lines from the chunk's start, since it cannot know how many came before. */
final class ChunkParser {
    /**
     * What a chunk held.
     *
     * @param lines its line breaks; after a fault, those before the row at fault
     * @param total the line of its last row if that is one of totals, or else -1
     */
    record Parsed(
            Block rows, int lines, int total, @Nullable CellException fault) {}

    private final Tokens tokens;
    private final Decimals decimals;
    private final Dialect dialect;
    private final RequestedColumns selection;
    private final BlockBuilder rows;
    private final byte[][] header;

    /** With decimal commas among commas, a cell's end has to be found before its number. */
    private final boolean markEndsCells;

    ChunkParser(Chunks.Chunk chunk, Dialect dialect, RequestedColumns selection, BlockBuilder rows) {
        tokens = new Tokens(chunk.bytes(), 0, chunk.length(), dialect.delimiter());
        char mark = dialect.notation().decimal();
        decimals = new Decimals(chunk.bytes(), mark);
        markEndsCells = mark == dialect.delimiter();
        this.dialect = dialect;
        this.selection = selection;
        this.rows = rows;
        header = dialect.header().toArray(byte[][]::new);
    }

    Parsed parse() {
        int total = -1;
        while (tokens.nextRow()) {
            int line = tokens.lines;
            try {
                byte first = tokens.bytes[tokens.at];
                boolean wordy = first > '9' || first == '"' || first == '#';
                Opening opening = wordy ? opening() : Opening.DATA;
                if (opening == Opening.COMMENT
                        || repeatsHeader()
                        || (opening == Opening.TOTAL && dialect.totals() == Cleaning.Totals.DROP)) {
                    skipRow();
                } else {
                    row();
                    total = opening == Opening.TOTAL ? line : -1;
                }
            } catch (CellException e) {
                return new Parsed(rows.take(0), line, -1, e);
            }
        }
        return new Parsed(rows.take(0), tokens.lines, total, null);
    }

    /** Whether this row is a line of the header, as in files that were joined. Each may bring its byte-order mark. */
    private boolean repeatsHeader() {
        byte[] bytes = tokens.bytes;
        boolean marked = bytes[tokens.at] == (byte) 0xEF && bytes[tokens.at + 1] == (byte) 0xBB;
        int from = tokens.at + (marked ? 3 : 0);
        for (byte[] line : header) {
            int to = from + line.length;
            if (to < bytes.length && bytes[from] == line[0] && Arrays.equals(bytes, from, to, line, 0, line.length)) {
                while (to < bytes.length - 1 && bytes[to] == ' ') {
                    to++;
                }
                if (Tokens.isBreak(bytes[to])) {
                    tokens.at = from;
                    return true;
                }
            }
        }
        return false;
    }

    private enum Opening {
        DATA,
        COMMENT,
        TOTAL
    }

    /** Looks at a row's first cell, and steps back. */
    private Opening opening() {
        int start = tokens.at;
        int lines = tokens.lines;
        tokens.cell(0);
        int initial = tokens.bytes[tokens.from] | 0x20;
        Opening opening = Opening.DATA;
        if (tokens.bytes[start] == '#') {
            boolean alone =
                    dialect.delimiter() == ' ' ? tokens.to == start + 1 : selection.width() > 1 && !tokens.nextCell();
            opening = alone ? Opening.COMMENT : opening;
        } else if ((initial == 't' || initial == 'g') && TotalLabels.isTotal(tokens.text())) {
            opening = Opening.TOTAL;
        }
        tokens.at = start;
        tokens.lines = lines;
        return opening;
    }

    private void skipRow() {
        do {
            tokens.cell(-1);
        } while (tokens.nextCell());
    }

    private void row() {
        int width = selection.width();
        double[] numbers = rows.numbers;
        int column = 0;
        boolean more;
        do {
            int end = selection.wantsText(column) || markEndsCells ? -1 : decimals.scan(tokens.at);
            if (end >= 0 && tokens.endsCell(tokens.bytes[end])) {
                numbers[column] = decimals.value;
                tokens.at = end;
            } else {
                cell(column);
            }
            more = tokens.nextCell();
        } while (++column < width && more);
        if (more) {
            surplus(width);
        } else if (column < width) {
            throw CellException.ragged(column, width);
        }
        rows.add();
    }

    /** Anything but a bare number: padded, quoted, missing, text or wrong. */
    private void cell(int column) {
        tokens.cell(column);
        try {
            if (selection.wantsText(column)) {
                rows.texts[column] = Cells.text(tokens.text());
            }
            if (selection.wantsNumber(column)) {
                rows.numbers[column] = tokens.from == tokens.to
                        ? Double.NaN
                        : decimals.scan(tokens.from) == tokens.to
                                ? decimals.value
                                : dialect.notation().parse(tokens.text(), column);
            }
        } catch (InputException e) {
            throw new CellException(column, e.problem());
        }
    }

    /** Cells past the last column may only be empty, as trailing delimiters leave them. */
    private void surplus(int width) {
        int cells = width;
        boolean empty = true;
        do {
            tokens.cell(cells++);
            empty &= tokens.from == tokens.to;
        } while (tokens.nextCell());
        if (!empty) {
            throw CellException.ragged(cells, width);
        }
    }
}
