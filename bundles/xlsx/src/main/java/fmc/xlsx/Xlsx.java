package fmc.xlsx;

import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.source.Sheet;
import fmc.api.source.Source;
import fmc.formats.Cells;
import fmc.formats.DataFile;
import fmc.formats.Layout;
import fmc.formats.Line;
import fmc.formats.Notation;
import fmc.formats.RecordSheet;
import fmc.formats.Totals;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

@Description("Reads a table from an Excel workbook. Formulas give their saved values, and dates are text.")
public record Xlsx(
        @Param("The file") Path path,

        @Param(value = "The sheet's name; needed if several hold tables of numbers", otherwise = "null") @Nullable
        String sheet,

        @Param(value = "The decimal mark of numbers that are stored as text", otherwise = "null") @Nullable
        String decimal,

        @Param(value = Layout.HEADER, otherwise = "null") @Nullable
        Boolean header,

        @Param(value = "The rows to pass over before the table", otherwise = "0", min = 0)
        int skip,

        @Param(value = Totals.MEANING, otherwise = "\"refuse\"")
        Totals totals)
        implements Source {
    @Override
    public Sheet open(long seed) {
        Workbook workbook = new Workbook(new DataFile(path));
        Map<String, List<Line>> samples = workbook.samples(sheet, skip);
        String name = choose(samples);
        List<Line> sample = Objects.requireNonNull(samples.get(name));
        String place = path + ", sheet " + Cells.show(name);
        // A table need not start in column A.
        int margin = sample.stream()
                .mapToInt(line ->
                        (int) line.cells().stream().takeWhile(String::isEmpty).count())
                .min()
                .orElse(0);
        int width = sample.stream().mapToInt(Line::extent).max().orElse(0);
        List<Line> table = sample.stream()
                .map(line -> new Line(
                        line.number(), cells(line, margin, width), line.quoted().get(margin, width)))
                .toList();
        Layout layout = Layout.of(place, "row", table, header, sample.size() < Layout.SAMPLE);
        long firstRow = table.get(layout.start()).number();
        Notation notation = Notation.of(
                decimal, table.stream().skip(layout.start()).map(Xlsx::textOnly).toList(), false);
        return new RecordSheet(place, "row", layout.heading(), notation) {
            @Override
            protected void scan(Sink sink) {
                long[] totalRow = {-1};
                workbook.scan(name, firstRow - 1, line -> {
                    List<String> cells = cells(line, margin, Math.max(line.extent(), margin + heading.width()));
                    if (line.filled() > cells.size() - Collections.frequency(cells, "")) {
                        throw new InputException(
                                place + ", row " + line.number(),
                                "has a cell to the left of the table; move or delete it");
                    }
                    totalRow[0] = Totals.isTotal(cells.get(0)) ? line.number() : -1;
                    if (totalRow[0] < 0 || totals != Totals.DROP) {
                        sink.row(line.number(), cells, column -> !line.quoted().get(margin + column));
                    }
                });
                if (totalRow[0] >= 0 && totals == Totals.REFUSE) {
                    throw Totals.refusal(place + ", row " + totalRow[0]);
                }
            }
        };
    }

    /** The one sheet with a table of numbers, or failing that the longest. */
    private String choose(Map<String, List<Line>> samples) {
        List<String> tables = samples.keySet().stream()
                .filter(name -> hasNumbers(Objects.requireNonNull(samples.get(name))))
                .toList();
        if (tables.size() > 1) {
            throw new InputException(
                    path.toString(), "has tables in several sheets; set \"sheet\" to one of " + tables);
        }
        return tables.isEmpty()
                ? Collections.max(
                                samples.entrySet(),
                                Comparator.comparingInt(
                                        sample -> sample.getValue().size()))
                        .getKey()
                : tables.get(0);
    }

    private static boolean hasNumbers(List<Line> sample) {
        return sample.stream()
                        .filter(line -> line.cells().stream().anyMatch(Notation::looksNumeric))
                        .count()
                > 1;
    }

    private static List<String> cells(Line line, int from, int to) {
        return IntStream.range(from, to).mapToObj(line::cell).toList();
    }

    private static Line textOnly(Line line) {
        return new Line(
                line.number(), line.quoted().stream().mapToObj(line::cell).toList(), line.quoted());
    }

    @Component
    @Stage(
            kind = Kind.SOURCE,
            type = "xlsx",
            extensions = {"xlsx", "xlsm"})
    public static final class Provider implements StageProvider {}
}
