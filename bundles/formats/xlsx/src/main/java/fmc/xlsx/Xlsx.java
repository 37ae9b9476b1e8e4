package fmc.xlsx;

import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.source.Cleaning;
import fmc.api.source.Sheet;
import fmc.api.source.Source;
import fmc.formats.cells.Cells;
import fmc.formats.cells.Notation;
import fmc.formats.cells.SampleRow;
import fmc.formats.files.DataFile;
import fmc.formats.layout.TableLayout;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

@Description("Reads a table from an Excel workbook. Formulas give their saved values, and dates are text.")
public record Xlsx(
        @Param("The file") Path path,

        @Param(value = "The sheet's name; needed if several hold tables of numbers", otherwise = "null") @Nullable
        String sheet,

        @Param(value = "The decimal mark of numbers that are stored as text", otherwise = "null") @Nullable
        String decimal,

        @Param(value = TableLayout.HEADER, otherwise = "null") @Nullable
        Boolean header,

        @Param(value = TableLayout.HEADER_ROWS, otherwise = "null", min = 1) @Nullable
        Integer headerRows,

        @Param(value = "The rows to pass over before the table", otherwise = "0", min = 0)
        int skip)
        implements Source {
    @Override
    public Sheet open(long seed) {
        return open(seed, Cleaning.DEFAULT);
    }

    @Override
    public Sheet open(long seed, Cleaning cleaning) {
        Workbook workbook = new Workbook(new DataFile(path));
        Map<String, List<SampleRow>> samples = workbook.samples(sheet, skip);
        String name = choose(samples);
        return WorksheetTable.open(
                workbook,
                name,
                path + ", sheet " + Cells.show(name),
                Objects.requireNonNull(samples.get(name)),
                new TableLayout.Given(header, headerRows, cleaning.missing()),
                decimal,
                cleaning.totals());
    }

    /** The one sheet with a table of numbers, or failing that the longest. */
    private String choose(Map<String, List<SampleRow>> samples) {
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

    private static boolean hasNumbers(List<SampleRow> sample) {
        return sample.stream()
                        .filter(line -> line.cells().stream().anyMatch(Notation::looksNumeric))
                        .count()
                > 1;
    }

    @Component
    @Stage(
            kind = Kind.SOURCE,
            type = "xlsx",
            extensions = {"xlsx", "xlsm"})
    public static final class Provider implements StageProvider {}
}
