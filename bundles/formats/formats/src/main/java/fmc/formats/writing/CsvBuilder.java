package fmc.formats.writing;

import fmc.formats.cells.Cells;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Builds UTF-8 CSV in memory. Give each block of rows its own builder, side by side, and write them out in order. */
public final class CsvBuilder {
    private final StringBuilder out = new StringBuilder();
    private int cells;
    private int lineStart;

    /** A line of names. Those that look like values are quoted, which is how a reader knows them for names. */
    public CsvBuilder header(List<String> names) {
        for (String name : names) {
            cell(name, Cells.isNumber(name) || Cells.isMissing(name));
        }
        return endRow();
    }

    /** Users' text, which stays text in a spreadsheet. */
    public CsvBuilder text(String text) {
        return cell(text, false);
    }

    /** The shortest form that reads back exactly; NaN is an empty cell. */
    public CsvBuilder number(double value) {
        next().append(Cells.of(value));
        return this;
    }

    public CsvBuilder integer(long value) {
        next().append(value);
        return this;
    }

    public CsvBuilder numbers(double[] values) {
        for (double value : values) {
            number(value);
        }
        return this;
    }

    public CsvBuilder empty() {
        next();
        return this;
    }

    public CsvBuilder endRow() {
        // Readers skip a blank line, so a lone empty cell is spelled out.
        out.append(out.length() == lineStart ? "\"\"\n" : "\n");
        cells = 0;
        lineStart = out.length();
        return this;
    }

    public byte[] bytes() {
        return out.toString().getBytes(StandardCharsets.UTF_8);
    }

    /** Writes the finished rows, and forgets them. */
    public void drainTo(OutputStream stream) throws IOException {
        stream.write(bytes());
        out.setLength(0);
        lineStart = 0;
    }

    @Override
    public String toString() {
        return out.toString();
    }

    private CsvBuilder cell(String text, boolean alwaysQuoted) {
        String safe = Cells.guard(text);
        boolean quoted = alwaysQuoted || safe.startsWith("#") || safe.strip().length() != safe.length();
        for (int i = 0; i < safe.length() && !quoted; i++) {
            quoted = ",;|\t\"\r\n".indexOf(safe.charAt(i)) >= 0;
        }
        next().append(quoted ? '"' + safe.replace("\"", "\"\"") + '"' : safe);
        return this;
    }

    private StringBuilder next() {
        return cells++ == 0 ? out : out.append(',');
    }
}
