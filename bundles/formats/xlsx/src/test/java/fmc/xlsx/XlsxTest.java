package fmc.xlsx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fmc.api.InputException;
import fmc.api.data.Block;
import fmc.api.source.Sheet;
import fmc.local.LocalRunner;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class XlsxTest {
    @TempDir
    Path folder;

    private Path save(Consumer<org.dhatim.fastexcel.Workbook> filling) throws IOException {
        Path file = folder.resolve("book.xlsx");
        try (OutputStream out = Files.newOutputStream(file);
                org.dhatim.fastexcel.Workbook book = new org.dhatim.fastexcel.Workbook(out, "fmc", "1.0")) {
            filling.accept(book);
        }
        return file;
    }

    private static void row(Worksheet sheet, int row, int column, Object... cells) {
        for (int c = 0; c < cells.length; c++) {
            if (cells[c] instanceof Number number) {
                sheet.value(row, column + c, number);
            } else if (cells[c] instanceof LocalDate date) {
                sheet.value(row, column + c, date);
                sheet.style(row, column + c).format("yyyy-mm-dd").set();
            } else if (cells[c] != null) {
                sheet.value(row, column + c, (String) cells[c]);
            }
        }
    }

    private static Worksheet table(Worksheet sheet) {
        row(sheet, 0, 0, "a", "b");
        row(sheet, 1, 0, 1, 2);
        row(sheet, 2, 0, 3, 4);
        return sheet;
    }

    private static Sheet open(Path file, String sheet) {
        return new Xlsx(file, sheet, null, null, null, 0).open(0);
    }

    private static Block read(Sheet sheet, int... texts) {
        try (LocalRunner threads = new LocalRunner(1)) {
            return threads.keep(sheet.feed(new int[] {0, 1}, texts, -1)).get(0);
        }
    }

    @Test
    void findsTheTableAmongNotesTitlesAndMargins() throws IOException {
        Path file = save(book -> {
            row(book.newWorksheet("Notes"), 0, 0, "Read me");
            Worksheet sheet = book.newWorksheet("Data");
            row(sheet, 0, 1, "A survey");
            row(sheet, 2, 1, "länge", "b", "day", "kind");
            row(sheet, 3, 1, 1.234, "2,5", LocalDate.of(2020, 2, 29), "x");
            row(sheet, 5, 1, null, "NA", LocalDate.of(2020, 3, 1));
        });
        Sheet sheet = open(file, null);
        assertThat(sheet.names()).containsExactly("länge", "b", "day", "kind");
        assertThat(IntStream.range(0, 4).filter(sheet::isText)).containsExactly(2, 3);
        Block block = read(sheet, 2, 3);
        assertThat(block.doubles()).isEqualTo(new double[] {1.234, 2.5, Double.NaN, Double.NaN});
        assertThat(block.texts().get("day")).containsExactly("2020-02-29", "2020-03-01");
        assertThat(block.texts().get("kind")).containsExactly("x", "");
    }

    @Test
    void asksWhichOfSeveralTables() throws IOException {
        Path file = save(book -> {
            table(book.newWorksheet("One"));
            row(table(book.newWorksheet("Two")), 3, 0, 5, 6);
        });
        assertThatThrownBy(() -> open(file, null)).hasMessageContainingAll("\"sheet\"", "One", "Two");
        assertThatThrownBy(() -> open(file, "Three")).hasMessageContainingAll("Three", "One");
        assertThat(read(open(file, "Two")).doubles()).containsExactly(1, 2, 3, 4, 5, 6);
    }

    @Test
    void passesOverUnitsAndFootnotesInShortAndLongSheets() throws IOException {
        for (int rows : new int[] {20, 1020}) {
            Path file = save(book -> {
                Worksheet sheet = book.newWorksheet("Data");
                row(sheet, 0, 1, "a", "b");
                row(sheet, 1, 1, "mg/L", "cm");
                IntStream.range(0, rows).forEach(r -> row(sheet, r + 2, 1, r, "40%"));
                row(sheet, rows + 3, 0, "Source: our survey");
            });
            Block block = read(open(file, null));
            assertThat(block.rows()).isEqualTo(rows);
            assertThat(block.row(rows - 1)).containsExactly(rows - 1, 0.4);
        }
    }

    @Test
    void placesATypo() throws IOException {
        Path file = save(book -> row(table(book.newWorksheet("One")), 3, 0, 5, "6x"));
        assertThatThrownBy(() -> read(open(file, null)))
                .hasMessageContainingAll("sheet \"One\", row 4, column 2 (b)", "6x");
    }

    @Test
    void refusesAFormulaThatWasNeverWorkedOut() throws IOException {
        Path file = save(book -> table(book.newWorksheet("One")).formula(2, 1, "A3+1"));
        assertThatThrownBy(() -> read(open(file, null))).hasMessageContainingAll("B3", "no saved value");
    }

    @Test
    void refusesOtherFiles() throws IOException {
        Path file = folder.resolve("table.xlsx");
        Files.writeString(file, "a,b\n1,2\n");
        assertThatThrownBy(() -> open(file, null))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("not an .xlsx");
    }

    @Test
    void mergedLevelsBelongToTheHeaderAndCountAmongItsRows() throws IOException {
        Path file = save(book -> {
            Worksheet sheet = book.newWorksheet("Data");
            row(sheet, 0, 2, "v");
            row(sheet, 1, 2, "mean", "std");
            row(sheet, 2, 0, "region", "quarter");
            IntStream.range(0, 8).forEach(r -> row(sheet, 3 + r, 0, r % 4 == 0 ? "R" + r : null, r % 4, r + 0.5, 2.5));
        });
        for (Sheet sheet : List.of(open(file, null), new Xlsx(file, null, null, null, 3, 0).open(0))) {
            assertThat(sheet.names()).containsExactly("region", "quarter", "mean", "std");
            try (LocalRunner threads = new LocalRunner(1)) {
                assertThat(threads.keep(sheet.feed(new int[] {2}, new int[0], -1))
                                .rows())
                        .isEqualTo(8);
            }
        }
    }

    @Test
    void aShortBlockBeyondAnEmptyColumnIsNoPartOfTheTable() throws IOException {
        Path file = save(book -> {
            Worksheet sheet = book.newWorksheet("Data");
            row(sheet, 0, 0, "a", "b", "c", null, "Value");
            IntStream.range(1, 12).forEach(r -> row(sheet, r, 0, r + 0.5, 2.5, 7, null, r < 3 ? 5.1 : null));
        });
        Sheet sheet = open(file, null);
        assertThat(IntStream.range(0, 5).filter(sheet::isAuxiliary)).containsExactly(3, 4);
    }
}
