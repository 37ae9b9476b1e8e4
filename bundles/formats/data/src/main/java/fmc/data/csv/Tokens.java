package fmc.data.csv;

import fmc.formats.cells.Cells;
import fmc.formats.sheet.CellException;
import java.nio.charset.StandardCharsets;

/**
 * Walks the cells of UTF-8 text. A quote opens a quoted cell only as its first character, bar blanks; inside, two
 * quotes stand for one. The byte at {@code end} must be a line feed, so that no inner loop needs to check for the end.
 */
final class Tokens {
    final byte[] bytes;
    final int end;
    final byte delimiter;

    /** The next byte to read. */
    int at;

    /** The line breaks passed. */
    int lines;

    /** The last cell's content, and whether it was in quotes. */
    int from;

    int to;
    boolean quoted;

    Tokens(byte[] bytes, int start, int end, byte delimiter) {
        this.bytes = bytes;
        this.at = start;
        this.end = end;
        this.delimiter = delimiter;
    }

    static boolean isBreak(byte b) {
        return b == '\n' || b == '\r';
    }

    /** Whether a byte is padding: a space, or a tab that is not the delimiter. */
    static boolean isBlank(byte b, byte delimiter) {
        return b == ' ' || (b == '\t' && delimiter != '\t');
    }

    /** Passes blank lines, and says whether a row follows. */
    boolean nextRow() {
        while (at < end) {
            skipBlanks();
            if (!isBreak(bytes[at])) {
                return true;
            }
            endLine();
        }
        return false;
    }

    /** Passes a line, whatever is in it. */
    void skipLine() {
        while (!isBreak(bytes[at])) {
            at++;
        }
        endLine();
    }

    /** Reads a cell, up to the delimiter or the line break after it. */
    void cell(int column) {
        skipBlanks();
        quoted = bytes[at] == '"';
        if (quoted) {
            quotedCell(column);
            return;
        }
        int i = at;
        while (!endsCell(bytes[i])) {
            i++;
        }
        from = at;
        at = i;
        while (i > from && isBlank(bytes[i - 1], delimiter)) {
            i--;
        }
        to = i;
    }

    private void quotedCell(int column) {
        from = at + 1;
        int breaks = 0;
        int i = from;
        for (; i < end && (bytes[i] != '"' || bytes[i + 1] == '"'); i += bytes[i] == '"' ? 2 : 1) {
            breaks += bytes[i] == '\n' || (bytes[i] == '\r' && bytes[i + 1] != '\n') ? 1 : 0;
        }
        if (i >= end) {
            at = end;
            throw new CellException(column, "opens a quote that is never closed; close it, or remove it");
        }
        to = i;
        at = i + 1;
        if (delimiter != ' ') {
            skipBlanks();
        }
        if (!endsCell(bytes[at])) {
            throw new CellException(
                    column,
                    "has text after its closing quote; write a quote inside quotes twice, or set \"delimiter\"");
        }
        lines += breaks;
    }

    boolean endsCell(byte b) {
        return b == delimiter || isBreak(b) || (b == '\t' && delimiter == ' ');
    }

    /** Passes the delimiter or the line break after a cell, and says whether the row goes on. */
    boolean nextCell() {
        if (delimiter == ' ') {
            skipBlanks();
        } else if (bytes[at] == delimiter) {
            at++;
            return true;
        }
        if (!isBreak(bytes[at])) {
            return true;
        }
        endLine();
        return false;
    }

    /** The last cell as text. */
    String text() {
        String text = new String(bytes, from, to - from, StandardCharsets.UTF_8);
        return Cells.unguard(quoted ? text.replace("\"\"", "\"") : Cells.trim(text));
    }

    private void skipBlanks() {
        while (isBlank(bytes[at], delimiter)) {
            at++;
        }
    }

    private void endLine() {
        at += bytes[at] == '\r' && bytes[at + 1] == '\n' ? 2 : 1;
        lines++;
    }
}
