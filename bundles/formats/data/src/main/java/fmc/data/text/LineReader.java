package fmc.data.text;

import fmc.api.InputException;
import fmc.formats.cells.Cells;
import fmc.formats.files.DataFile;
import fmc.formats.files.Limits;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The lines of a file that are not blank, trimmed, with a limit on their length. */
public final class LineReader {
    private final DataFile file;
    private final Reader reader;
    private final char[] buffer = new char[1 << 14];
    private final StringBuilder line = new StringBuilder();
    private int at;
    private int end;
    private long number;
    private char last;

    LineReader(DataFile file, Reader reader) {
        this.file = file;
        this.reader = reader;
    }

    /** The next line, or null at the end. */
    public @Nullable String next() throws IOException {
        while (end >= 0) {
            line.setLength(0);
            number++;
            gather();
            String text = Cells.trim(line.substring(number == 1 && line.indexOf("\uFEFF") == 0 ? 1 : 0));
            if (text.indexOf(0) >= 0) {
                throw fault(
                        "is not valid text; save the file as UTF-8, or set \"encoding\", for example to \"UTF-16\"");
            }
            if (!text.isEmpty()) {
                return text;
            }
        }
        return null;
    }

    /** The next line that is not a comment. */
    public @Nullable String next(char comment) throws IOException {
        String text = next();
        while (text != null && text.charAt(0) == comment) {
            text = next();
        }
        return text;
    }

    private void gather() throws IOException {
        while (at < end || refill()) {
            char before = last;
            last = buffer[at++];
            if (last == '\r' || (last == '\n' && before != '\r')) {
                return;
            }
            if (last != '\n') {
                int from = at - 1;
                while (at < end && buffer[at] != '\n' && buffer[at] != '\r') {
                    at++;
                }
                line.append(buffer, from, at - from);
            }
        }
    }

    private boolean refill() throws IOException {
        if (line.length() > Limits.LINE) {
            throw fault("is longer than " + (Limits.LINE >> 20) + " MB, which is the limit; check the file's format");
        }
        at = 0;
        end = reader.read(buffer);
        return end > 0;
    }

    public long number() {
        return number;
    }

    public String place() {
        return file + ", line " + number;
    }

    public InputException fault(String problem) {
        return new InputException(place(), problem);
    }

    /** A name from the line in hand. */
    public String name(String text) {
        try {
            return Cells.text(text);
        } catch (InputException e) {
            throw fault(e.problem());
        }
    }

    /** What lies between runs of blanks, no-break ones included. */
    public static List<String> words(String text) {
        List<String> words = new ArrayList<>();
        for (int from = 0, to = 0; to <= text.length(); to++) {
            if (to == text.length() || text.charAt(to) <= ' ' || Character.isSpaceChar(text.charAt(to))) {
                if (to > from) {
                    words.add(text.substring(from, to));
                }
                from = to + 1;
            }
        }
        return words;
    }
}
