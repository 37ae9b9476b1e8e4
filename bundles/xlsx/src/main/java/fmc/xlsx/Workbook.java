package fmc.xlsx;

import fmc.api.InputException;
import fmc.formats.Cells;
import fmc.formats.DataFile;
import fmc.formats.Layout;
import fmc.formats.Limits;
import fmc.formats.Line;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** A workbook's rows as lines of text. Cells that are stored as text count as quoted. */
final class Workbook {
    /** What a number format may hold that says nothing about dates: literals, escapes, colours and locales. */
    private static final Pattern LITERALS = Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[[^]]*]");

    private static final Pattern DATE_PARTS = Pattern.compile("(?i)[dyh]|mm|ss");
    private static final double LAST_DATE = 2_958_465;

    private final DataFile file;
    private final Map<String, Boolean> dateFormats = new ConcurrentHashMap<>();

    /** Unpacks the file once without keeping it, as the sizes that a zip states may be false. */
    Workbook(DataFile file) {
        this.file = file;
        try (ZipFile zip = new ZipFile(file.path().toFile())) {
            long total = 0;
            for (ZipEntry entry : Collections.list(zip.entries())) {
                try (InputStream in = zip.getInputStream(entry)) {
                    long size = file.measure(in, total);
                    total += size;
                    if (entry.getName().endsWith("sharedStrings.xml")) {
                        // Sheets are streamed, but the library keeps every string, at about twice its size in the file.
                        Limits.checkMemory(file.toString(), "the workbook's text", 2 * size, "save the sheet as CSV");
                    }
                }
            }
        } catch (ZipException | IllegalArgumentException e) {
            throw damaged();
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    /** The first rows of the named sheet, or of every visible one. */
    Map<String, List<Line>> samples(@Nullable String wanted, int skip) {
        return read(book -> {
            Map<String, List<Line>> samples = new LinkedHashMap<>();
            for (Sheet sheet : book.getSheets().toList()) {
                if (wanted == null
                        ? sheet.getVisibility() == SheetVisibility.VISIBLE
                        : sheet.getName().equals(wanted)) {
                    try (Stream<Line> lines = lines(sheet, skip)) {
                        samples.put(sheet.getName(), lines.limit(Layout.SAMPLE).toList());
                    }
                }
            }
            if (samples.isEmpty()) {
                throw file.fault("has no " + (wanted == null ? "visible sheet" : "sheet " + Cells.show(wanted))
                        + "; set \"sheet\" to one of "
                        + book.getSheets().map(Sheet::getName).toList());
            }
            return samples;
        });
    }

    void scan(String name, long skip, Consumer<Line> sink) {
        read(book -> {
            try (Stream<Line> lines = lines(book.findSheet(name).orElseThrow(), skip)) {
                lines.forEach(sink);
            }
            return book;
        });
    }

    private <T> T read(DataFile.Reading<ReadableWorkbook, T> reading) {
        try (ReadableWorkbook book = new ReadableWorkbook(file.path().toFile(), new ReadingOptions(true, false))) {
            return reading.from(book);
        } catch (InputException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw damaged();
        }
    }

    private InputException damaged() {
        return file.fault("is damaged, has a password, or is not an .xlsx workbook; save it again as .xlsx or as CSV");
    }

    private Stream<Line> lines(Sheet sheet, long skip) throws IOException {
        return sheet.openStream()
                .filter(row -> row.getRowNum() > skip)
                .map(row -> line(row, sheet))
                .filter(line -> line.filled() > 0);
    }

    private Line line(Row row, Sheet sheet) {
        List<String> cells = new ArrayList<>();
        BitSet texts = new BitSet();
        for (Cell cell : row) {
            if (cell != null && cell.getFormula() != null && cell.getRawValue() == null) {
                throw new InputException(
                        file + ", sheet " + Cells.show(sheet.getName()) + ", cell " + cell.getAddress(),
                        "has a formula with no saved value; open the workbook in a spreadsheet and save it");
            }
            texts.set(cells.size(), cell != null && cell.getValue() instanceof String);
            cells.add(cell == null ? "" : text(cell));
        }
        return new Line(row.getRowNum(), cells, texts);
    }

    private String text(Cell cell) {
        if (!(cell.getValue() instanceof Number number)) {
            return Cells.trim(
                    cell.getType() == CellType.ERROR ? Objects.toString(cell.getRawValue(), "#N/A") : cell.getText());
        }
        double value = number.doubleValue();
        String format = cell.getDataFormatString();
        if (format != null
                && value >= 0
                && value <= LAST_DATE
                && dateFormats.computeIfAbsent(format, Workbook::isDate)) {
            return cell.asDate().toString().replaceFirst("T00:00$", "");
        }
        return Cells.of(value);
    }

    private static boolean isDate(String format) {
        return DATE_PARTS.matcher(LITERALS.matcher(format).replaceAll("")).find();
    }
}
