package fmc.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fmc.formats.cells.SampleRow;
import fmc.formats.files.DataFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Workbooks that are laid out by hand, in the strict namespaces and with no part that they do not need. */
class WorkbookTest {
    private static final String OOXML = "http://purl.oclc.org/ooxml/";
    private static final String STALE = "<calcPr fullCalcOnLoad='1'/>";

    @TempDir
    Path folder;

    private final Map<String, String> parts = new HashMap<>();

    private static String link(String id, String type, String target) {
        return "<Relationship Id='%s' Type='%sofficeDocument/relationships/%s' Target='%s'/>"
                .formatted(id, OOXML, type, target);
    }

    private Workbook book(String settings, String rows) throws IOException {
        parts.put("_rels/.rels", "<Relationships>" + link("a", "officeDocument", "xl/book.xml") + "</Relationships>");
        parts.put(
                "xl/_rels/book.xml.rels",
                "<Relationships>" + link("a", "worksheet", "/xl/One.xml") + link("b", "styles", "styles.xml")
                        + link("c", "sharedStrings", "../xl/strings.xml") + "</Relationships>");
        parts.put(
                "xl/book.xml",
                "<workbook xmlns='" + OOXML + "spreadsheetml/main' xmlns:r='" + OOXML + "officeDocument/relationships'>"
                        + "<sheets><sheet name='Old' state='hidden' r:id='a'/><sheet name='One' r:id='a'/></sheets>"
                        + settings + "</workbook>");
        parts.put("xl/one.xml", "<worksheet><sheetData>" + rows + "</sheetData></worksheet>");
        Path file = folder.resolve("book.xlsx");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(UTF_8));
            }
        }
        return new Workbook(new DataFile(file));
    }

    private List<SampleRow> lines(String settings, String rows) throws IOException {
        List<SampleRow> lines = new ArrayList<>();
        book(settings, rows).scan("One", 0, lines::add);
        return lines;
    }

    @Test
    void rowsAndCellsWithNoPlaceFollowTheOnesBefore() throws IOException {
        List<SampleRow> lines = lines(
                "",
                "<row><c><v>1</v></c><c/><c><v>2</v></c></row><row/>"
                        + "<row r='7'><c r='B7'><v>3</v></c><c><v>4</v></c></row><row><c><v>5</v></c></row>");
        assertThat(lines).extracting(SampleRow::number).containsExactly(1L, 7L, 8L);
        assertThat(lines)
                .extracting(SampleRow::cells)
                .containsExactly(List.of("1", "", "2"), List.of("", "3", "4"), List.of("5"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            <c><v>1.5E2</v></c>                                     ~ 150                 ~ false
            <c t='s'><v>1</v></c>                                   ~ CO2                 ~ true
            <c t='inlineStr'><is><t>a_x0020_b</t></is></c>          ~ a b                 ~ true
            <c t='str'><f>A1</f><v>007</v></c>                      ~ 007                 ~ true
            <c t='b'><v>1</v></c>                                   ~ true                ~ false
            <c t='e'><f>1/0</f><v>#DIV/0!</v></c>                   ~ #N/A                ~ false
            <c t='d'><v>2024-01-02T03:04:05</v></c>                 ~ 2024-01-02T03:04:05 ~ false
            <c t='d'><v>2024-01-02T00:00:00</v></c>                 ~ 2024-01-02          ~ false
            <c><f>A1-A1</f><v>0</v></c>                             ~ 0                   ~ false
            """)
    void readsEveryTypeOfCell(String cell, String text, boolean quoted) throws IOException {
        parts.put(
                "xl/strings.xml",
                "<sst><si/><si><r><t>CO</t></r><r><rPr/><t>2</t></r><rPh><t>guide</t></rPh></si></sst>");
        SampleRow line = lines("", "<row>" + cell + "</row>").get(0);
        assertThat(line.cells()).containsExactly(text);
        assertThat(line.quoted().get(0)).isEqualTo(quoted);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            14  ~ General            ~ false ~ 2020-02-29T12:00
            14  ~ General            ~ true  ~ 2024-03-01T12:00
            164 ~ [$-409]d mmm yy;@  ~ false ~ 2020-02-29T12:00
            164 ~ hh:mm:ss.000       ~ false ~ 2020-02-29T12:00
            164 ~ General            ~ false ~ 43890.5
            9   ~ General            ~ false ~ 43890.5
            164 ~ [Red]"days" 0.0%   ~ false ~ 43890.5
            164 ~ 0.00 USD           ~ false ~ 43890.5
            """)
    void onlyADatesFormatChangesANumber(int id, String format, boolean from1904, String text) throws IOException {
        parts.put(
                "xl/styles.xml",
                "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='" + format + "'/></numFmts>"
                        + "<cellStyleXfs><xf numFmtId='0'/></cellStyleXfs>"
                        + "<cellXfs><xf numFmtId='0'><alignment/></xf><xf numFmtId='" + id
                        + "'/></cellXfs></styleSheet>");
        assertThat(lines("<workbookPr date1904='" + from1904 + "'/>", "<row><c s='1'><v>43890.5</v></c></row>")
                        .get(0)
                        .cells())
                .containsExactly(text);
    }

    @Test
    void refusesFormulasThatWereNeverCalculated() throws IOException {
        for (String cell : List.of("<c><f>A1</f><v>0</v></c>", "<c><f>A1</f><v/></c>", "<c t='str'><f>A1</f></c>")) {
            assertThatThrownBy(() -> lines(STALE, "<row><c><v>1</v></c>" + cell + "</row>"))
                    .hasMessageContainingAll("cell B1", "never calculated");
        }
        assertThat(lines(STALE, "<row><c><f>1-1</f><v>0</v></c></row><row><c><f>1+1</f><v>2</v></c></row>"))
                .extracting(SampleRow::cells)
                .containsExactly(List.of("0"), List.of("2"));
    }

    @Test
    void readsAHiddenSheetOnlyByName() throws IOException {
        Workbook book = book("", "<row><c><v>1</v></c></row>");
        assertThat(book.samples(null, 0)).containsOnlyKeys("One");
        assertThat(book.samples("Old", 0)).containsOnlyKeys("Old");
    }

    @Test
    void limitsARowsSizeAndNotHowWellTheSheetCompresses() throws IOException {
        String row = "<row>" + "<c><v>0</v></c>".repeat(1000) + "</row>";
        int[] count = {0};
        book("", row.repeat(2500)).scan("One", 0, line -> count[0]++);
        assertThat(count[0]).isEqualTo(2500);
        assertThatThrownBy(() -> lines("", "<row><c><v>" + "0".repeat(33 << 20) + "</v></c></row>"))
                .hasMessageContaining("32 MB");
    }
}
