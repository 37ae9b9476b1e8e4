package fmc.data.text;

import static fmc.data.ReadTable.NA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fmc.data.ReadTable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextFormatsTest {
    @TempDir
    Path folder;

    private Path save(String text) throws IOException {
        return Files.writeString(folder.resolve("t"), text, StandardCharsets.ISO_8859_1);
    }

    @Test
    void somPakHasNamesGapsLabelsAndWeights() throws IOException {
        ReadTable table = ReadTable.of(new SomPak(
                save("# note\n 2 \n#n a b\n1 x\n-5.0E-01\t4 big cat weight=3 fixed=1,2\r\n5 6 1979\n"), "UTF-8"));
        assertThat(table.columns()).containsExactly("a", "b");
        assertThat(table.values()).isEqualTo(new double[] {1, NA, -0.5, 4, 5, 6});
        assertThat(table.text("label")).containsExactly("", "big cat", "1979");
        assertThat(table.weights()).containsExactly(1, 3, 1);
    }

    @Test
    void somPakIsKnownUnderAnyName() throws IOException {
        for (String header : List.of("2", "2 hexa 2 1 bubble")) {
            ReadTable table = ReadTable.of(ReadTable.csv(save(header + "\n1 2 1979\n3 4 1980\n")));
            assertThat(table.sheet().named()).isFalse();
            assertThat(table.values()).containsExactly(1, 2, 3, 4);
        }
    }

    @Test
    void arffIsDenseOrSparse() throws IOException {
        ReadTable table = ReadTable.of(new Arff(save("""
                % Fränti, in another encoding
                @RELATION 'a test'
                @attribute 'the size' REAL
                @attribute grade {3,2,1}
                @attribute note string
                @ATTRIBUTE class{1, 2}
                @data
                1.5, 2, 'it\\'s, {so}', 2 % a remark
                ?,1,b,1,{4}
                {0 7, 3 2}
                """), "UTF-8"));
        assertThat(table.columns()).containsExactly("the size", "grade");
        assertThat(table.values()).isEqualTo(new double[] {1.5, 2, NA, 1, 7, 3});
        assertThat(table.sheet().labelColumn()).isEqualTo(3);
        assertThat(table.text("class")).containsExactly("2", "1", "2");
        assertThat(table.text("note")).containsExactly("it's, {so}", "b", "");
        assertThat(table.weights()).containsExactly(1, 4, 1);
    }

    @Test
    void aSparseArffRowIsWholeAndHasEachIndexOnce() throws IOException {
        String header = "@relation r\n@attribute a numeric\n@attribute b numeric\n@data\n{1 3}\n";
        Arff twice = new Arff(save(header + "{0 1, 0 2}"), "UTF-8");
        assertThatThrownBy(() -> ReadTable.of(twice)).hasMessageContainingAll("line 6", "index 0 twice");
        Arff cut = new Arff(save(header + "{0 1, 1 2"), "UTF-8");
        assertThatThrownBy(() -> ReadTable.of(cut)).hasMessageContainingAll("line 6", "cut short");
    }

    @Test
    void sparseArffRowsHaveWeights() throws IOException {
        ReadTable table = ReadTable.of(new Arff(save("""
                @relation r
                @attribute a numeric
                @attribute b numeric
                @attribute class {A,"class B"}
                @data
                {0 1.5, 2 "class B"}, {5}
                {1 2.5} {0.5}
                {},{2}
                {0 3.5,1 ?}
                """), "UTF-8"));
        assertThat(table.values()).isEqualTo(new double[] {1.5, 0, 0, 2.5, 0, 0, 3.5, NA});
        assertThat(table.text("class")).containsExactly("class B", "A", "A", "A");
        assertThat(table.weights()).containsExactly(5, 0.5, 2, 1);
    }

    @Test
    void anArffDateIsNoMeasurementEvenInDigits() throws IOException {
        ReadTable table = ReadTable.of(new Arff(save("""
                @relation r
                @attribute day date yyyyMMdd
                @attribute when date "yyyy-MM-dd HH:mm"
                @attribute a numeric
                @data
                20240131,"2024-01-31 10:00",1.5
                """), "UTF-8"));
        assertThat(table.columns()).containsExactly("a");
        assertThat(table.text("when")).containsExactly("2024-01-31 10:00");
    }

    @Test
    void noBreakSpacesPartSomPakWords() throws IOException {
        Path file = Files.writeString(folder.resolve("t"), "2\n#n a\u00A0b\n1\u00A0234\n");
        ReadTable table = ReadTable.of(new SomPak(file, "UTF-8"));
        assertThat(table.columns()).containsExactly("a", "b");
        assertThat(table.values()).containsExactly(1, 234);
    }

    @Test
    void lrnKeepsItsKeyOutOfTheData() throws IOException {
        String text = "# note\r\n% 2\r\n% 3\r\n% 9 1 0 1\r\n% Key a old b\r\n1\t0.5 9 2 \r\n2\tNaN\t9\t4\r\n";
        ReadTable table = ReadTable.of(new Lrn(save(text), "UTF-8"));
        assertThat(table.columns()).containsExactly("a", "b");
        assertThat(table.values()).isEqualTo(new double[] {0.5, 2, NA, 4});
        assertThat(table.sheet().idColumn()).isZero();
        assertThatThrownBy(() -> ReadTable.of(new Lrn(save(text.replace("% 2", "% 3")), "UTF-8")))
                .hasMessageContaining("has 2 rows");
    }

    @Test
    void refusesHugeClaimsAndShortRows() {
        assertThatThrownBy(() -> new Lrn(save("% 1000000000000\n% 1\n% 1\n% a\n1\n"), "UTF-8").open(0))
                .hasMessageContaining("limits");
        assertThatThrownBy(() -> new SomPak(save("1000000000000\n1\n"), "UTF-8").open(0))
                .hasMessageContaining("limits");
        assertThatThrownBy(() -> new SomPak(save("2\n1 2\n\n3\n"), "UTF-8").open(0))
                .hasMessageContaining("line 4");
    }
}
