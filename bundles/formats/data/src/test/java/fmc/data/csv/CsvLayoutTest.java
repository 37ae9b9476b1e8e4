package fmc.data.csv;

import static fmc.data.ReadTable.NA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fmc.api.InputException;
import fmc.api.data.Feed;
import fmc.api.source.Cleaning;
import fmc.api.source.Sheet;
import fmc.data.ReadTable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Headers, footnotes and amounts, as people and their programs write them. In the tables, "/" ends a line. */
class CsvLayoutTest {
    private static final IntFunction<String> NAME = r -> "N" + (char) ('a' + r % 26) + (char) ('a' + r / 26 % 26) + ",";
    private static final IntFunction<String> DATE = r -> "2020-01-" + (10 + r) + ",";

    @TempDir
    Path folder;

    private Path save(String text) throws IOException {
        return Files.writeString(folder.resolve("t.csv"), text.replace('/', '\n'));
    }

    private ReadTable read(String text) throws IOException {
        return ReadTable.of(ReadTable.csv(save(text)));
    }

    /** Rows of three measurements, each after its key. */
    private static String rows(int count, IntFunction<String> key) {
        Random random = new Random(1);
        return IntStream.range(0, count)
                .mapToObj(r -> key.apply(r)
                        + random.doubles(3, 20, 70)
                                .mapToObj(value -> String.format(Locale.ROOT, "%.2f", value))
                                .collect(Collectors.joining(","))
                        + "/")
                .collect(Collectors.joining());
    }

    private void assertClean(String above, IntFunction<String> key, String below, String... names) throws IOException {
        double[] clean = read("a,b,c/" + rows(20, r -> "")).values();
        ReadTable table = read(above + rows(20, key) + below);
        assertThat(table.values()).isEqualTo(clean);
        assertThat(table.columns()).containsExactly(names);
        assertThat(table.sheet().notes()).isNotEmpty();
    }

    @Test
    void numbersThatNoMeasurementsWouldBeAreNames() throws IOException {
        assertClean("Land,2018,2019,2020/", NAME, "", "2018", "2019", "2020");
        assertClean("2018,2019,2020/", r -> "", "", "2018", "2019", "2020");
        assertClean("0,1,2/", r -> "", "", "0", "1", "2");
        assertClean("gene,0,24,48/", NAME, "", "0", "24", "48");
    }

    @Test
    void aHeaderMayTakeSeveralRows() throws IOException {
        assertClean(
                "lat,75.0,75.0,70.0/lon,200.0,205.0,200.0/time,,,/",
                DATE,
                "",
                "75.0 200.0",
                "75.0 205.0",
                "70.0 200.0");
        assertClean(",u,u,v/,mean,max,mean/year,,,/", r -> 2000 + r + ",", "", "u mean", "u max", "v mean");
        assertClean("a,b,c/mg,cm,%/", r -> "", "", "a", "b", "c");
        assertClean("site,a,b,c/,mm,mm,mm/", NAME, "", "a", "b", "c");
        assertClean("site,a,b,c/-,m,1,K/", NAME, "", "a", "b", "c");
    }

    @Test
    void whatIsUnclearIsRefusedAndASettingSettlesIt() throws IOException {
        assertThatThrownBy(() -> read("Compound,0.5,1,10/" + rows(30, NAME))).hasMessageContaining("\"header\"");
        assertThatThrownBy(() -> read("Day,31.5,55.25,47.5/" + rows(20, DATE))).hasMessageContaining("\"header\"");
        Path stations = save("day,A,B,C/elevation,31.5,55.25,47.5/" + rows(20, DATE));
        assertThatThrownBy(() -> ReadTable.of(ReadTable.csv(stations)))
                .hasMessageContainingAll("line 2", "\"headerRows\"");
        for (int headerRows = 1; headerRows <= 2; headerRows++) {
            assertThat(ReadTable.of(new Csv(stations, null, null, null, headerRows, 0, "UTF-8"))
                            .data()
                            .rows())
                    .isEqualTo(22 - headerRows);
        }
    }

    @Test
    void aFirstRowOfMeasurementsStaysOne() throws IOException {
        assertThat(read("0,0,0/" + rows(20, r -> "")).data().rows()).isEqualTo(21);
        assertThat(read("0,20,50,30/" + rows(20, r -> (r + 1) / 2.0 + ","))
                        .data()
                        .rows())
                .isEqualTo(21);
        assertThat(read("site,a,b,c/Nzz,,,/" + rows(20, NAME)).data().rows()).isEqualTo(21);
        assertThatThrownBy(() -> read("site,a,b,c/Nzz,lost,lost,lost/" + rows(20, NAME)))
                .hasMessageContainingAll("line 2", "lost", "\"missing\"");
        int refused = 0;
        Random random = new Random(2);
        for (int trial = 0; trial < 300; trial++) {
            int rows = 3 + random.nextInt(30);
            int width = 1 + random.nextInt(6);
            String text = IntStream.range(0, rows)
                    .mapToObj(r -> random.doubles(width)
                            .mapToObj(value -> Double.toString(Math.round(30 / value) / 10.0))
                            .collect(Collectors.joining(",")))
                    .collect(Collectors.joining("/"));
            try {
                assertThat(read(text).data().rows()).isEqualTo(rows);
            } catch (InputException e) {
                refused++;
            }
        }
        assertThat(refused).isLessThanOrEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/Source: survey 2020",
                "Source: ONS, 2020/",
                ",,,/\"Note: values, in mg\",,,/a) estimated,,,/",
                "(20 rows)/",
                "* p<0.05,,,/",
                "/Exported,2024-01-01/",
                "The data were collected by the field team,,,/",
                "```/"
            })
    void footnotesAreNoRows(String footnote) throws IOException {
        assertClean("site,a,b,c/", NAME, footnote, "a", "b", "c");
        assertClean("a,b,c/", r -> "", footnote, "a", "b", "c");
    }

    @Test
    void aLongFileLosesItsFootnoteWholeInPiecesAndRecoded() throws IOException {
        String text = "a,b,c/" + rows(20_000, r -> "") + "/Source: survey 2020/";
        Sheet sheet = ReadTable.csv(save(text)).open(0);
        assertThat(ReadTable.of(sheet).data().rows()).isEqualTo(20_000);
        Feed pieces = Feed.joined(sheet.feed(new int[] {0}, new int[0], -1).split(50_000));
        assertThat(ReadTable.THREADS.keep(pieces).rows()).isEqualTo(20_000);
        Path wide = Files.writeString(folder.resolve("u.csv"), text.replace('/', '\n'), StandardCharsets.UTF_16);
        assertThat(ReadTable.of(ReadTable.csv(wide)).data().rows()).isEqualTo(20_000);
    }

    @Test
    void aLastRowWithGapsOrFaultsIsNoFootnote() throws IOException {
        String table = "site,a,b,c/" + rows(20, NAME);
        assertThat(read(table + "New Zealand,,,/").data().rows()).isEqualTo(21);
        assertThat(read(table + "Alien: Covenant,1,2,3/").data().rows()).isEqualTo(21);
        assertThatThrownBy(() -> read(table + "New Zealand,lost,lost,lost/")).hasMessageContaining("line 22");
        assertThatThrownBy(() -> read(table + "Nz")).hasMessageContaining("line 22");
        assertThatThrownBy(() -> read(table + "Source: survey/Nzz,1,2,3/")).hasMessageContaining("line 22");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            value = {
                "$2,039.06 ~ 2039.06",
                "$2,039 ~ 2039",
                "-$5.50 ~ -5.5",
                "$(3,000.00) ~ -3000",
                "($7.25) ~ -7.25",
                "$ - ~ 0",
                "US$4.5 ~ 4.5",
                "USD 12.50 ~ 12.5",
                "1.234,50 € ~ 1234.5",
                "12,34,567.5 ~ 1234567.5",
                "40% ~ 0.4",
                "7,1 % ~ 0.071",
                "(51.54) ~ -51.54",
                "51.54- ~ -51.54"
            })
    void amountsAreNumbers(String cell, double value) throws IOException {
        assertThat(read("a\tb/" + cell + "\t1/" + cell + "\t2/").values()).containsExactly(value, 1, value, 2);
    }

    @Test
    void aColumnHasOneUnit() throws IOException {
        assertThat(read("a,b/40%,1/0.5,2/").values()).containsExactly(0.4, 1, 0.5, 2);
        assertThatThrownBy(() -> read("a,b/40%,1/50,2/")).hasMessageContainingAll("line 2", "one unit");
        assertThatThrownBy(() -> read("a,b/" + "$4,1/".repeat(1500) + "€5,2/"))
                .hasMessageContainingAll("line 1502", "€");
    }

    @Test
    void wordsForGapsLeaveAColumnOfNumbers() throws IOException {
        assertThat(read("a,b/-,None/-,2/1.5,./").values()).isEqualTo(new double[] {NA, NA, NA, 2, 1.5, NA});
        assertThat(read("a,kind/1,None/2,-/3,some/").text("kind")).containsExactly("None", "-", "some");
        Path limits = save("a,b/ND,1/ND,2/1.5,3/ND,4/2.5,5/");
        assertThatThrownBy(() -> ReadTable.of(ReadTable.csv(limits))).hasMessageContainingAll("line 2", "\"missing\"");
        assertThat(ReadTable.of(ReadTable.csv(limits).open(0, new Cleaning(List.of("ND"), Cleaning.Totals.REFUSE)))
                        .values())
                .isEqualTo(new double[] {NA, 1, NA, 2, 1.5, 3, NA, 4, 2.5, 5});
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "TOA5,Stn,CR1000,12345,Std.32,Table1/site,mass,length,dose/TS,g,mm,mg/",
                "Site,North,Operator,Kim/sample,mass,length,dose/",
                "Date,2024-03-01,Operator,Kim/site,mass,length,dose/",
                "!accession,G1,G2,G3/!taxid,9606,9606,9606/!begin/site,mass,length,dose/",
                "site,mass,length,dose/1,2,3,4/",
                "site,mass,length,dose/-,-,-,-/",
                "site,mass,length,dose/,-,-,-/",
                "+----+----+/site,mass,length,dose/+----+----+/"
            })
    void metadataNumberingAndRulesAreNeitherNamesNorRows(String above) throws IOException {
        ReadTable table = read(above + rows(20, NAME));
        assertThat(table.columns()).containsExactly("mass", "length", "dose");
        assertThat(table.values()).isEqualTo(read(rows(20, r -> "")).values());
    }

    @ParameterizedTest
    @ValueSource(strings = {"site,a,b,c/", "\uFEFFsite,a,b,c/", "site,2019,2020,2021/", "site,a,b,c/,g,mm,mg/"})
    void joinedFilesRepeatTheirHeader(String header) throws IOException {
        String file = header + rows(20, NAME);
        assertThat(read(file + file).values())
                .isEqualTo(read(file + rows(20, NAME)).values())
                .hasSize(120);
    }

    @Test
    void aRefusalOfWhatIsAboveATableGivesTheLinesToSkip() throws IOException {
        String table = "site,a,b,c/" + rows(20, NAME);
        assertThatThrownBy(() -> read("Exports/" + table + "/Imports/" + table))
                .hasMessageContainingAll("another table", "\"skip\" to 23");
        assertThatThrownBy(() -> read("TITLE,abc/DELTAX,-1/FIRSTX,500/NPOINTS,9/XYDATA/" + "500,1.5/".repeat(9)))
                .hasMessageContaining("\"skip\" to 5");
    }

    @Test
    void amountsShowTheDelimiterAndTheDecimalMark() throws IOException {
        assertThat(read("Pays;CA;Marge/A;270 936,70 €;−0,37/B;869 690,08 €;0,41/")
                        .values())
                .containsExactly(270936.7, -0.37, 869690.08, 0.41);
        assertThat(read("Land;Einwohner;Quote/A;458.167;3,7 %/B;570.331;3,3 %/").values())
                .containsExactly(458167, 0.037, 570331, 0.033);
    }

    @Test
    void errorsAreGapsAndBareDelimitersAtTheEndAreNoRows() throws IOException {
        assertThat(read("a,b/#NAME?,1/2,#WERT!/3,4/" + ",/".repeat(150)).values())
                .isEqualTo(new double[] {NA, 1, 2, NA, 3, 4});
    }
}
