package fmc.data.sparse;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import fmc.api.InputException;
import fmc.data.text.LineReader;
import fmc.formats.cells.Notation;

/** Walks the words of one line, and reads them as numbers without copying them. A colon or a blank ends a word. */
final class NumberScanner {
    private static final int MOST_DIGITS = 18;

    private final String line;
    private final LineReader lines;
    private int from;
    private int to;

    NumberScanner(String line, LineReader lines) {
        this.line = line;
        this.lines = lines;
    }

    /** Moves on to the next word, if there is one before a comment. */
    boolean next() {
        from = isKey() ? to + 1 : to;
        while (from < line.length() && isBlank(line.charAt(from))) {
            from++;
        }
        for (to = from; to < line.length(); to++) {
            char c = line.charAt(to);
            if (c == ':' || c == '#' || isBlank(c)) {
                break;
            }
        }
        return to > from || isKey();
    }

    private static boolean isBlank(char c) {
        return c <= ' ' || (c > '~' && Character.isSpaceChar(c));
    }

    /** Whether a colon follows the word. */
    boolean isKey() {
        return to < line.length() && line.charAt(to) == ':';
    }

    String word() {
        return line.substring(from, to);
    }

    /** The word as a whole number that is not negative, or −1. */
    long index() {
        long index = to > from && to - from <= MOST_DIGITS ? 0 : -1;
        for (int at = from; at < to && index >= 0; at++) {
            char c = line.charAt(at);
            index = c >= '0' && c <= '9' ? 10 * index + (c - '0') : -1;
        }
        return index;
    }

    /** The word as a number, or NaN if it spells a gap. */
    double number() {
        // The quick parser also takes Java's own spellings, all of which end in a letter or have an x.
        boolean plain = to > from && line.charAt(to - 1) <= '9' && (to - from < 2 || line.charAt(from + 1) < 'X');
        double value = plain ? quickly() : Double.NaN;
        try {
            return Double.isFinite(value) ? value : Notation.POINT.parse(word());
        } catch (InputException e) {
            throw lines.fault(e.problem());
        }
    }

    private double quickly() {
        try {
            return JavaDoubleParser.parseDouble(line, from, to - from);
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }
}
