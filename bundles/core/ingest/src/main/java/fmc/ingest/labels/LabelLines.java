package fmc.ingest.labels;

import fmc.api.InputException;
import fmc.api.data.Runner;
import fmc.api.source.Sheet;
import fmc.api.source.Source;
import fmc.config.binding.DataSettings;
import fmc.formats.files.DataFile;
import fmc.ingest.table.Table;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Hands over the cells of each line of a file of labels, with any header as the first. Text is read here, and not as a
 * table, since a table's reader passes over blank lines, notes and totals, and each of those would shift the labels.
 */
final class LabelLines {
    private static final String DELIMITERS = "\t,;";
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private LabelLines() {}

    static void read(DataSettings.LabelFile file, Runner runner, Consumer<List<String>> lines) {
        Source source = file.source();
        if (source == null) {
            DataFile text = new DataFile(file.path());
            text.stream(in -> readText(in, text, lines));
            return;
        }
        Sheet sheet = source.open(0);
        List<String> names = sheet.names();
        if (sheet.named() || names.size() > 2) {
            lines.accept(names);
        }
        sheet.feed(new int[0], IntStream.range(0, names.size()).toArray(), -1).read(runner, block -> {
            List<String[]> columns =
                    names.stream().map(name -> Table.text(block, name)).toList();
            IntStream.range(0, block.rows())
                    .forEach(r -> lines.accept(
                            columns.stream().map(column -> column[r]).toList()));
        });
    }

    /** The first line decides the delimiter. If it has none, each whole line is one cell. */
    private static long readText(InputStream in, DataFile file, Consumer<List<String>> lines) throws IOException {
        BufferedReader reader = new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8.newDecoder()));
        long count = 0;
        int delimiter = -1;
        try {
            for (String line = reader.readLine(); line != null; line = reader.readLine()) {
                if (count++ == 0) {
                    line = line.startsWith(BYTE_ORDER_MARK) ? line.substring(1) : line;
                    delimiter = delimiterOf(line);
                }
                lines.accept(cells(line, delimiter));
            }
        } catch (CharacterCodingException e) {
            throw new InputException(file.toString(), "is not text in UTF-8; save it as that");
        }
        return count;
    }

    private static int delimiterOf(String line) {
        return DELIMITERS
                .chars()
                .filter(c -> cells(line, c).size() > 1)
                .findFirst()
                .orElse(-1);
    }

    /** Splits at each delimiter that is outside quotes, and takes off blanks and quotes. */
    private static List<String> cells(String line, int delimiter) {
        List<String> cells = new ArrayList<>(2);
        boolean quoted = false;
        int start = 0;
        for (int at = 0; at <= line.length(); at++) {
            if (at == line.length() || (!quoted && line.charAt(at) == delimiter)) {
                String cell = line.substring(start, at).strip();
                boolean inQuotes = cell.length() > 1 && cell.startsWith("\"") && cell.endsWith("\"");
                cells.add(
                        inQuotes
                                ? cell.substring(1, cell.length() - 1)
                                        .replace("\"\"", "\"")
                                        .strip()
                                : cell);
                start = at + 1;
            } else if (line.charAt(at) == '"') {
                quoted = !quoted;
            }
        }
        return cells;
    }
}
