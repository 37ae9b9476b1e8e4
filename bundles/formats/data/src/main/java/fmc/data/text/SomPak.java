package fmc.data.text;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.source.Sheet;
import fmc.api.source.Source;
import fmc.formats.cells.Notation;
import fmc.formats.files.DataFile;
import fmc.formats.files.Limits;
import fmc.formats.sheet.ColumnRole;
import fmc.formats.sheet.RecordSheet;
import fmc.formats.sheet.SheetColumns;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.osgi.service.component.annotations.Component;

@Description("Reads a SOM_PAK or SOM Toolbox file of data (.dat) or a codebook (.cod), with its labels and weights.")
public record SomPak(
        @Param("The file") Path path,

        @Param(value = TextFile.ENCODING, otherwise = "\"UTF-8\"")
        String encoding) implements Source {
    private static final String HEADER = "(?i)[1-9]\\d{0,17}(\\s+(hexa|rect)(\\s.*)?)?";
    private static final String WEIGHT = "weight=";

    /** What a first pass finds: labels and weights may appear on any line. */
    private record Survey(int dimensions, List<String> names, boolean labels, boolean weights) {}

    /** Whether a file starts with SOM_PAK's first line, and goes on with as many numbers as that says. */
    public static boolean recognises(TextFile text) {
        return text.lines(lines -> {
            String first = lines.next('#');
            if (first == null
                    || first.length() > 100
                    || !Character.isDigit(first.charAt(0))
                    || !first.matches(HEADER)) {
                return false;
            }
            List<String> header = LineReader.words(first);
            long dimensions = Long.parseLong(header.get(0));
            String second = lines.next('#');
            return header.size() > 1
                    || (dimensions > 1
                            && second != null
                            && LineReader.words(second).size() >= dimensions);
        });
    }

    @Override
    public Sheet open(long seed) {
        TextFile text = TextFile.of(path, encoding);
        Survey survey = text.lines(lines -> survey(lines, text.file()));
        SheetColumns heading =
                survey.names.isEmpty() ? SheetColumns.numbers(survey.dimensions) : SheetColumns.numbers(survey.names);
        heading = survey.labels ? heading.and("label", ColumnRole.LABEL) : heading;
        heading = survey.weights ? heading.and("weight", ColumnRole.WEIGHT) : heading;
        return new RecordSheet(path.toString(), "line", heading, Notation.POINT) {
            @Override
            protected void scan(Sink sink) {
                text.lines(lines -> {
                    lines.next('#');
                    for (String line = lines.next('#'); line != null; line = lines.next('#')) {
                        sink.row(lines.number(), cells(LineReader.words(line), survey));
                    }
                    return lines;
                });
            }
        };
    }

    private static Survey survey(LineReader lines, DataFile file) throws IOException {
        String first = lines.next('#');
        if (first == null || !first.matches(HEADER)) {
            throw lines.fault(
                    "a SOM_PAK file starts with the number of columns; for a plain table set \"type\" to \"csv\"");
        }
        long dimensions = Long.parseLong(LineReader.words(first).get(0));
        Limits.check(file.toString(), 1, dimensions);
        List<String> names = List.of();
        boolean labels = false;
        boolean weights = false;
        long rows = 0;
        for (String line = lines.next(); line != null; line = lines.next()) {
            List<String> words = LineReader.words(line);
            if (words.get(0).equals("#n") && words.size() == dimensions + 1) {
                names = words.stream().skip(1).map(lines::name).toList();
            } else if (!line.startsWith("#")) {
                if (words.size() < dimensions) {
                    throw lines.fault("has " + words.size() + " values, but the first line says " + dimensions
                            + "; write x for a missing value");
                }
                for (String word : words.subList((int) dimensions, words.size())) {
                    weights |= word.startsWith(WEIGHT);
                    labels |= isLabel(word);
                }
                rows++;
            }
        }
        Limits.check(file.toString(), rows, dimensions);
        return new Survey((int) dimensions, names, labels, weights);
    }

    private static boolean isLabel(String word) {
        return !word.startsWith(WEIGHT) && !word.startsWith("fixed=");
    }

    private static List<String> cells(List<String> words, Survey survey) {
        List<String> cells = new ArrayList<>();
        List<String> labels = new ArrayList<>();
        String weight = "1";
        for (String word : words) {
            if (cells.size() < survey.dimensions) {
                cells.add(word.equals("x") ? "" : word);
            } else if (word.startsWith(WEIGHT)) {
                weight = word.substring(WEIGHT.length());
            } else if (isLabel(word)) {
                labels.add(word);
            }
        }
        if (survey.labels) {
            cells.add(String.join(" ", labels));
        }
        if (survey.weights) {
            cells.add(weight);
        }
        return cells;
    }

    @Component
    @Stage(
            kind = Kind.SOURCE,
            type = "som-pak",
            extensions = {"dat", "cod", "dat.gz", "cod.gz"})
    public static final class Provider implements StageProvider {}
}
