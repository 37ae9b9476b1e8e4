package fmc.data.text;

import fmc.formats.cells.Cells;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Walks one line of an ARFF file. */
final class ArffWords {
    private static final Pattern INDEX = Pattern.compile("\\d{1,9}");

    private final String line;
    private final LineReader lines;
    private int at;

    ArffWords(String line, LineReader lines) {
        this.line = line;
        this.lines = lines;
    }

    /** Passes this sign, if it comes next. */
    boolean take(char sign) {
        boolean found = peek() == sign;
        at += found ? 1 : 0;
        return found;
    }

    /** The next word, quoted or not; empty if a sign comes next. */
    String word() {
        char quote = peek();
        if (quote != '\'' && quote != '"') {
            int from = at;
            while (at < line.length() && line.charAt(at) > ' ' && ",{}%".indexOf(line.charAt(at)) < 0) {
                at++;
            }
            return line.substring(from, at);
        }
        StringBuilder word = new StringBuilder();
        for (at++; at < line.length(); at++) {
            char c = line.charAt(at);
            if (c == quote) {
                at++;
                return word.toString();
            }
            if (c == '\\' && at + 1 < line.length()) {
                c = line.charAt(++at);
                c = "nrt".indexOf(c) < 0 ? c : "\n\r\t".charAt("nrt".indexOf(c));
            }
            word.append(c);
        }
        throw lines.fault("opens a quote that is never closed; close it");
    }

    /** Words between commas or blanks, up to a brace or the end. */
    List<String> list() {
        List<String> words = new ArrayList<>();
        boolean more = true;
        while (more) {
            words.add(word());
            boolean comma = take(',');
            more = peek() != '{' && (comma || (peek() != '}' && peek() != '%'));
        }
        return words;
    }

    /** Pairs of an index and a value, up to the closing brace. */
    Map<Integer, String> pairs(int width) {
        Map<Integer, String> cells = new LinkedHashMap<>();
        while (!take('}')) {
            String index = word();
            if (index.isEmpty() && at == line.length()) {
                throw lines.fault("ends before its closing brace; add it, or copy the file again if it is cut short");
            } else if (!INDEX.matcher(index).matches() || Integer.parseInt(index) >= width) {
                throw lines.fault("a sparse row is {index value, ...} with indices from 0 to " + (width - 1)
                        + "; correct " + Cells.show(index));
            }
            if (cells.put(Integer.parseInt(index), word()) != null) {
                throw lines.fault("has the index " + index + " twice; give each attribute one value");
            }
            take(',');
        }
        return cells;
    }

    /** Reads what may follow a row's values, and gives its weight. */
    String weight() {
        take(',');
        String weight = take('{') ? enclosedWord() : "1";
        end();
        return weight;
    }

    /** A word and its closing brace. */
    private String enclosedWord() {
        String word = word();
        if (!take('}')) {
            throw lines.fault("a row's weight is one number in braces; correct it");
        }
        return word;
    }

    /** Whether a row has a brace after its values. */
    boolean hasWeight() {
        take('{');
        list();
        take('}');
        take(',');
        return peek() == '{';
    }

    private void end() {
        if (peek() != '%') {
            throw lines.fault("goes on with " + Cells.show(line.substring(at))
                    + " after the row's end; remove that, or quote it");
        }
    }

    /** The next character that is not blank. The end counts as the start of a comment. */
    private char peek() {
        while (at < line.length() && line.charAt(at) <= ' ') {
            at++;
        }
        return at < line.length() ? line.charAt(at) : '%';
    }
}
