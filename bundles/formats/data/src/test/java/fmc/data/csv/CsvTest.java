package fmc.data.csv;

import static fmc.data.ReadTable.NA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fmc.api.InputException;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.source.Cleaning;
import fmc.api.source.Sheet;
import fmc.data.ReadTable;
import fmc.formats.sheet.JoinedSheet;
import fmc.formats.sheet.RequestedColumns;
import fmc.formats.sheet.SheetColumns;
import fmc.formats.writing.CsvBuilder;
import fmc.local.LocalRunner;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
    @TempDir
    Path folder;

    private Path save(String text) throws IOException {
        return Files.writeString(folder.resolve("t.csv"), text);
    }

    private ReadTable read(String text) throws IOException {
        return ReadTable.of(ReadTable.csv(save(text)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "é,b,kind\n1.5,-2,x\n3,4.25,y\n",
                "é;b;kind\r\n1,5;-2;x\r\n3;4,25;y",
                "\uFEFFé\tb\tkind\r1.5\t-2\tx\r3\t4.25\ty\r",
                "\"é\",\"b\",\"kind\"\n\"1.5\",\"-2\",\"x\"\n\"3\",\"4.25\",\"y\"\n",
                "é,b,kind\n\"1,5\",-2,x\n3,\"4,25\",y\n",
                " é , b , kind \n 1.5 , -2 , \"x\" \n\n  \n+3.,\t425e-2, y\u00A0\n\n",
                "A survey, made in May\n\né,b,kind\n1.5,-2,x\n3,4.25,y\n",
                "A survey,,\n,,\né,b,kind\n1.5,-2,x\n3,4.25,y\n",
                "sep=;\né;b;kind\n1.5;-2;x\n3;4.25;y\n",
                "\"\",\"é\",\"b\",\"kind\"\n\"1\",1.5,-2,\"x\"\n\"2\",3,4.25,\"y\"\n",
                "\"é\" \"b\" \"kind\"\n\"1\" 1.5 -2 \"x\"\n\"2\" 3 4.25 \"y\"\n",
                ",é,b,kind\n0,1.5,-2,x\n1,3,4.25,y\n",
                "Unnamed: 0,é,b,kind\n0,1.5,-2,x\n1,3,4.25,y\n",
                "e\u0301,b,kind,\n1.5,\u22122,x,\n3,4.25,y,\n",
                "# é,b,kind\n1.5,-2,x\n# a remark\n3,4.25,y\n",
                "é|b|kind\n1.5|-2|x\n3|4.25|y\n"
            })
    void aTableAsPeopleSaveItIsTheCleanOne(String text) throws IOException {
        ReadTable table = read(text);
        assertThat(table.columns()).containsExactly("é", "b");
        assertThat(table.values()).containsExactly(1.5, -2, 3, 4.25);
        assertThat(table.text("kind")).containsExactly("x", "y");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0,1.5\n2,3\n",
                "0;1,5\n2;3\n",
                "A title\n0,1.5\n2,3",
                "  0.0e0   1.5\n  2\t3 \n",
                "0,1.5,a\n2,3,b\n",
                "0,1.5,\n2,3,\n"
            })
    void needsNoHeader(String text) throws IOException {
        ReadTable table = read(text);
        assertThat(table.sheet().named()).isFalse();
        assertThat(table.columns()).containsExactly("x0", "x1");
        assertThat(table.values()).containsExactly(0, 1.5, 2, 3);
    }

    @Test
    void missingValuesKeepTheirRows() throws IOException {
        assertThat(read("1,2\nNA,NA\n").values()).isEqualTo(new double[] {1, 2, NA, NA});
        assertThat(read("a,b\n1,\nNA,NaN\n,\n?,2\n").values()).isEqualTo(new double[] {1, NA, NA, NA, NA, NA, NA, 2});
        assertThat(read("NA,\n1,2\n3,4\n").values()).isEqualTo(new double[] {NA, NA, 1, 2, 3, 4});
        assertThat(read("1,,\n1,2,3\n3,4,5\n").data().rows()).isEqualTo(3);
    }

    @Test
    void readsThousandsOnlyWhereTheyAreClear() throws IOException {
        assertThat(read("a,b\n\"1,234.5\",\"1,000,000\"\n2.5,1 000\n").values())
                .containsExactly(1234.5, 1e6, 2.5, 1000);
        assertThat(read("a;b\n1.234,5;2\n2,5;3.000\n").values()).containsExactly(1234.5, 2, 2.5, 3000);
        Path unclear = save("a\tb\n1,234\t2\n");
        assertThat(ReadTable.of(new Csv(unclear, null, ".", null, null, 0, "UTF-8"))
                        .values())
                .containsExactly(1234, 2);
        assertThat(ReadTable.of(new Csv(unclear, null, ",", null, null, 0, "UTF-8"))
                        .values())
                .containsExactly(1.234, 2);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '~',
            quoteCharacter = '`',
            value = {
                "1,2/Inf,3 ~ line 2, column 1 ~ infinite",
                "a,b/1,2/3,1e999 ~ line 3, column 2 (b) ~ infinite",
                "a,b/1,2/3,4x/5,6 ~ line 3, column 2 (b) ~ 4x",
                "a,b/1,oops/3,4/5,6 ~ line 2, column 2 (b) ~ oops",
                "a,b/1,2 kg/3,4 kg ~ line 2, column 2 (b) ~ 2 kg",
                "a,b/1,2/3/5,6 ~ line 3 ~ 1 cell",
                "a,b/1,2/3,4,5/5,6 ~ line 3 ~ 3 cells",
                "a,b/1,2,3 ~ line 2 ~ 3 cells",
                "1/2,3/4,5 ~ line 1 ~ 1 cell",
                "a,b/1,\"x/y\"/2,\"z/3,4 ~ line 4, column 2 ~ never closed",
                "1,2x,3/4,5,6/7,8,9 ~ line 1 ~ \"header\"",
                "k,1,2,3/a,15,2,7/b,3,4,1/c,5,6,2 ~ line 1 ~ \"header\"",
                "x/1,5/2,25 ~ line 2 ~ \"delimiter\"",
                "a,b/\"1,234\",2 ~ line 2, column 1 (a) ~ \"decimal\"",
                "k,a/x,1/y,2/Total,3 ~ line 4 ~ \"totals\"",
                "a;b/2.100;2/980;3 ~ line 2, column 1 (a) ~ \"decimal\"",
                ",a/x,oops/y,1/z,2 ~ line 2, column 2 (a) ~ oops",
                "a,b ~ t.csv ~ no data",
                "/ ~ t.csv ~ no data"
            })
    void complaintsNameThePlaceAndTheCause(String text, String place, String cause) {
        assertThatThrownBy(() -> read(text.replace('/', '\n')))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("t.csv", place, cause);
    }

    @Test
    void settingsSettleWhatIsUnclear() throws IOException {
        ReadTable table =
                ReadTable.of(new Csv(save("\"odd\n1,2\nk,400\nx,1\nTotal,1\n"), ",", null, true, null, 2, "UTF-8")
                        .open(0, new Cleaning(List.of(), Cleaning.Totals.DROP)));
        assertThat(table.columns()).containsExactly("400");
        assertThat(table.values()).containsExactly(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"windows-1252", "UTF-16LE"})
    void otherEncodingsNeedTheSetting(String encoding) throws IOException {
        Path file = Files.writeString(folder.resolve("t.csv"), "é,b\n1,2\n", Charset.forName(encoding));
        assertThatThrownBy(() -> ReadTable.of(ReadTable.csv(file))).hasMessageContaining("\"encoding\"");
        assertThat(ReadTable.of(new Csv(file, null, null, null, null, 0, encoding))
                        .columns())
                .containsExactly("é", "b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void aByteOrderMarkSettlesTheEncoding(String encoding) throws IOException {
        Path file = Files.writeString(folder.resolve("t.csv"), "\uFEFFé,b\n1,2\n", Charset.forName(encoding));
        assertThat(ReadTable.of(ReadTable.csv(file)).columns()).containsExactly("é", "b");
        assertThat(ReadTable.of(new Csv(file, null, null, null, null, 0, "windows-1252"))
                        .columns())
                .containsExactly("é", "b");
    }

    @Test
    void readsOurOwnOutputBack() throws IOException {
        List<String> labels = List.of("=SUM(A1)", "'=x", "-1", "a,\"b\"\r\nc", " padded ", "#1", "it's", "+", "x;y");
        for (List<String> names :
                List.of(List.of("=a", "b\nc", "@k"), List.of("400", "410", "kind"), List.of("#a", "NA", "-k"))) {
            CsvBuilder out = new CsvBuilder().header(names);
            labels.forEach(label -> out.number(0.1).number(NA).text(label).endRow());
            ReadTable table = read(out.toString());
            assertThat(table.sheet().names()).isEqualTo(names);
            assertThat(table.text(names.get(2))).isEqualTo(labels);
        }
    }

    @Test
    void numbersAreThoseOfParseDouble() throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        List<String> cells = IntStream.range(0, 20_000)
                .mapToObj(i -> String.format(
                        Locale.ROOT,
                        "%." + random.nextInt(20) + (i % 3 == 0 ? "e" : "f"),
                        random.nextDouble(-1, 1) * Math.pow(10, random.nextInt(-5, 18))))
                .toList();
        double[] expected = cells.stream().mapToDouble(Double::parseDouble).toArray();
        String text = "a;b\n" + String.join(";\n", cells).replace(";", ";NA") + ";NA";
        for (String saved : List.of(text, text.replace('.', ','))) {
            double[] values = Arrays.stream(read(saved).values())
                    .filter(value -> !Double.isNaN(value))
                    .toArray();
            assertThat(values).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 64, 4099, 1 << 20})
    void blocksAndLineNumbersDoNotDependOnChunksOrThreads(int chunkBytes) throws IOException {
        String[] written = {"plain", "5\" disk", "\"a\nb\"", " \"\"\"q\"\",\r\n\"", "\"\"", "\"\n\n1,2\""};
        String[] meant = {"plain", "5\" disk", "a\nb", "\"q\",\r\n", "", "\n\n1,2"};
        int[] kinds = new SplittableRandom(1).ints(3000, 0, written.length).toArray();
        StringBuilder text = new StringBuilder("n,note\n");
        for (int i = 0; i < kinds.length; i++) {
            text.append(i)
                    .append(',')
                    .append(written[kinds[i]])
                    .append(List.of("\n", "\r\n", "\r", "\n\n").get(i % 4));
        }
        RequestedColumns selection =
                new RequestedColumns(SheetColumns.numbers(List.of("n", "note")), new int[] {0}, new int[] {1}, -1);
        try (LocalRunner threads = new LocalRunner(1 + chunkBytes % 4)) {
            List<Block> blocks = ReadTable.read(
                    ((CsvSheet) ReadTable.csv(save(text.toString())).open(0)).feed(selection, chunkBytes), threads);
            assertThat(blocks).extracting(Block::first).containsExactly(0L, 1024L, 2048L);
            ReadTable table = new ReadTable(null, new Dataset(List.of("n"), blocks, threads));
            assertThat(table.values())
                    .isEqualTo(IntStream.range(0, 3000).asDoubleStream().toArray());
            assertThat(table.text("note"))
                    .isEqualTo(
                            Arrays.stream(kinds).mapToObj(kind -> meant[kind]).toList());
            CsvSheet faulty = (CsvSheet)
                    ReadTable.csv(save(text + "oops,x\n1,x\nlater,x\n")).open(0);
            assertThatThrownBy(() -> threads.keep(faulty.feed(selection, chunkBytes)))
                    .hasMessageContaining("line " + (text.toString().lines().count() + 1) + ", column 1");
        }
    }

    @Test
    void refusesNegativeWeights() throws IOException {
        Sheet sheet = ReadTable.csv(save("a,w\n1,2\n3,-1\n")).open(0);
        assertThatThrownBy(() -> ReadTable.THREADS.keep(sheet.feed(new int[] {0}, new int[0], 1)))
                .hasMessageContainingAll("line 3, column 2 (w)", "negative");
    }

    @Test
    void readsGzipButNotStumps() throws IOException {
        assertThat(ReadTable.of(ReadTable.csv(gzip("a\tb\n1\t2\n"))).values()).containsExactly(1, 2);
        Path stump = gzip("1,2\n".repeat(200_000));
        Files.write(stump, Arrays.copyOf(Files.readAllBytes(stump), (int) Files.size(stump) - 20));
        assertThatThrownBy(() -> ReadTable.of(ReadTable.csv(stump))).hasMessageContaining("cut short");
    }

    private Path gzip(String text) throws IOException {
        Path file = folder.resolve("t.csv.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        }
        return file;
    }

    @Test
    void filesJoinByName() throws IOException {
        Sheet first = ReadTable.csv(Files.writeString(folder.resolve("1.csv"), "a,b,k\n" + "1,2,x\n".repeat(1000)))
                .open(0);
        Sheet second = ReadTable.csv(
                        Files.writeString(folder.resolve("2.csv"), "k,b,a,more\n" + "y,4,3,0\n".repeat(100)))
                .open(0);
        ReadTable table = ReadTable.of(new JoinedSheet(List.of("one", "two"), List.of(first, second)));
        assertThat(table.data().blocks()).extracting(Block::rows).containsExactly(1024, 76);
        assertThat(table.data().row(999)).containsExactly(1, 2);
        assertThat(table.data().row(1000)).containsExactly(3, 4);
        assertThat(table.text("file").subList(999, 1001)).containsExactly("one", "two");
        assertThat(table.text("k").subList(999, 1001)).containsExactly("x", "y");
        assertThatThrownBy(() -> ReadTable.of(new JoinedSheet(List.of("two", "one"), List.of(second, first))))
                .hasMessageContaining("one: has no column \"more\"");
    }
}
