package fmc.data.text;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.data.Block;
import fmc.api.source.Cleaning;
import fmc.api.source.Sheet;
import fmc.api.source.Source;
import fmc.formats.cells.Notation;
import fmc.formats.cells.NumberColumns;
import fmc.formats.files.Limits;
import fmc.formats.layout.TableLayout;
import fmc.formats.sheet.ColumnRole;
import fmc.formats.sheet.RecordSheet;
import fmc.formats.sheet.SheetColumns;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

@Description(
        "Reads a Weka ARFF file, dense or sparse. Sparse rows stay sparse. A nominal attribute named class, or else one that comes last, is the label.")
public record Arff(
        @Param("The file") Path path,

        @Param(value = TextFile.ENCODING, otherwise = "\"UTF-8\"")
        String encoding) implements Source {
    @Override
    public Sheet open(long seed) {
        return open(seed, Cleaning.DEFAULT);
    }

    @Override
    public Sheet open(long seed, Cleaning cleaning) {
        TextFile text = TextFile.of(path, encoding);
        List<ArffAttribute> attributes = text.lines(Arff::attributes);
        Survey survey = text.lines(Arff::survey);
        boolean weighted = survey.weighted();
        List<ColumnRole> roles =
                new ArrayList<>(attributes.stream().map(ArffAttribute::role).toList());
        List<String> zeros = attributes.stream().map(ArffAttribute::zero).toList();
        int[] strings = IntStream.range(0, roles.size())
                .filter(c ->
                        roles.get(c) != ColumnRole.NUMBER && !attributes.get(c).nominal())
                .toArray();
        List<List<String>> sample =
                strings.length == 0 ? List.of() : text.lines(lines -> sample(lines, zeros, strings));
        Map<Integer, List<String>> firstCells = new HashMap<>();
        for (int s = 0; s < strings.length; s++) {
            // A string may hold numbers. So may a date, such as 20240131, but it is still no measurement.
            ColumnRole numeric = roles.get(strings[s]) == ColumnRole.TEXT ? ColumnRole.NUMBER : ColumnRole.AUXILIARY;
            roles.set(
                    strings[s],
                    NumberColumns.holdsNumbers(sample.get(s), cleaning.missing()) ? numeric : ColumnRole.TEXT);
            firstCells.put(strings[s], sample.get(s));
        }
        int label = IntStream.range(0, roles.size())
                .filter(c ->
                        attributes.get(c).nominal() && attributes.get(c).name().equalsIgnoreCase("class"))
                .findFirst()
                .orElse(roles.size() - 1);
        if (attributes.get(label).nominal() && roles.size() > 1) {
            roles.set(label, ColumnRole.LABEL);
        }
        SheetColumns heading =
                new SheetColumns(attributes.stream().map(ArffAttribute::name).toList(), true, roles);
        SheetColumns all = weighted ? heading.and("weight", ColumnRole.WEIGHT) : heading;
        Notation notation = Notation.ofStrings(firstCells, cleaning.missing());
        if (survey.sparse()) {
            return new SparseArffSheet(text, all, zeros, notation);
        }
        return new RecordSheet(path.toString(), "line", all, notation) {
            @Override
            protected void scan(Sink sink) {
                text.lines(lines -> {
                    attributes(lines);
                    for (String line = lines.next('%'); line != null; line = lines.next('%')) {
                        sink.row(lines.number(), cells(new ArffWords(line, lines), zeros, weighted));
                    }
                    return lines;
                });
            }
        };
    }

    /** Reads the header, up to the line that starts the data. */
    static List<ArffAttribute> attributes(LineReader lines) throws IOException {
        List<ArffAttribute> attributes = new ArrayList<>();
        for (String line = lines.next('%'); line != null; line = lines.next('%')) {
            ArffWords words = new ArffWords(line, lines);
            String keyword = words.word().toLowerCase(Locale.ROOT);
            if (keyword.equals("@data") && !attributes.isEmpty()) {
                return attributes;
            } else if (keyword.equals("@attribute")) {
                attributes.add(ArffAttribute.read(words, lines));
                Limits.checkSparse(lines.place(), 1, attributes.size());
            } else if (!keyword.equals("@relation")) {
                break;
            }
        }
        throw lines.fault("an ARFF file has @relation, then @attribute lines, then @data; correct its header");
    }

    /** The first cells of some columns. */
    private static List<List<String>> sample(LineReader lines, List<String> zeros, int[] columns) throws IOException {
        attributes(lines);
        List<List<String>> sample = Stream.<List<String>>generate(ArrayList::new)
                .limit(columns.length)
                .toList();
        for (int row = 0; row < TableLayout.SAMPLE; row++) {
            String line = lines.next('%');
            if (line == null) {
                break;
            }
            List<String> cells = cells(new ArffWords(line, lines), zeros, false);
            for (int c = 0; c < columns.length && columns[c] < cells.size(); c++) {
                sample.get(c).add(cells.get(columns[c]));
            }
        }
        return sample;
    }

    /** Whether any row has a weight, and whether all are sparse. */
    private record Survey(boolean weighted, boolean sparse) {}

    /** It also checks the number of rows. */
    private static Survey survey(LineReader lines) throws IOException {
        int columns = attributes(lines).size();
        long rows = 0;
        boolean weighted = false;
        boolean sparse = true;
        for (String line = lines.next('%'); line != null; line = lines.next('%')) {
            rows++;
            sparse &= line.charAt(0) == '{';
            weighted |= line.lastIndexOf('{') > 0 && new ArffWords(line, lines).hasWeight();
        }
        if (sparse) {
            Limits.checkSparse(lines.place(), rows, columns);
        } else {
            Limits.check(lines.place(), rows, columns);
            Limits.checkMemory(
                    lines.place(),
                    "a block of rows",
                    Math.min(rows, Block.ROWS) * columns * Double.BYTES,
                    "use fewer columns");
        }
        return new Survey(weighted, sparse);
    }

    private static List<String> cells(ArffWords words, List<String> zeros, boolean weighted) {
        boolean sparse = words.take('{');
        List<String> cells = sparse ? new ArrayList<>(zeros) : words.list();
        if (sparse) {
            words.pairs(zeros.size()).forEach(cells::set);
        }
        String weight = words.weight();
        if (weighted) {
            cells.add(weight);
        }
        return cells;
    }

    @Component
    @Stage(
            kind = Kind.SOURCE,
            type = "arff",
            extensions = {"arff", "arff.gz"})
    public static final class Provider implements StageProvider {}
}
