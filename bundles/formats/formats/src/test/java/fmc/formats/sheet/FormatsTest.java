package fmc.formats.sheet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fmc.api.Matrix;
import fmc.formats.arrays.Npy;
import fmc.formats.cells.Cells;
import fmc.formats.writing.CsvBuilder;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class FormatsTest {
    @Test
    void numbersAreShortestAndReadBackExactly() {
        assertThat(new CsvBuilder()
                        .numbers(new double[] {1, -0.1, 2e23, 12345678, Double.NaN, 1e-5})
                        .endRow())
                .hasToString("1,-0.1,2.0E23,12345678,,1.0E-5\n");
        new SplittableRandom(1)
                .longs(20_000)
                .mapToDouble(Double::longBitsToDouble)
                .filter(Double::isFinite)
                .forEach(
                        value -> assertThat(Double.parseDouble(Cells.of(value))).isEqualTo(value));
    }

    @Test
    void textStaysTextInASpreadsheet() {
        assertThat(new CsvBuilder()
                        .text("=1+1")
                        .text("@x")
                        .text("-2")
                        .text("-2+3")
                        .text("a,\"b\"")
                        .text(" +x")
                        .endRow())
                .hasToString("'=1+1,'@x,-2,'-2+3,\"a,\"\"b\"\"\",' +x\n");
    }

    @Test
    void npyHasNumpysHeaderAndReadsBack() throws IOException {
        Matrix matrix =
                new Matrix(3000, 3, new SplittableRandom(1).doubles(9000).toArray());
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Npy.write(out, matrix);
        byte[] bytes = out.toByteArray();
        assertThat(bytes).hasSize(128 + 72_000);
        assertThat(new String(bytes, 0, 128, StandardCharsets.ISO_8859_1))
                .startsWith("\u0093NUMPY\1\0v\0{'descr': '<f8', 'fortran_order': False, 'shape': (3000, 3), }")
                .endsWith(" \n");
        assertThat(Npy.read(new ByteArrayInputStream(bytes), "m", 9000)).isEqualTo(matrix);
        assertThatThrownBy(() -> Npy.read(new ByteArrayInputStream(bytes), "m", 8999))
                .hasMessageContaining("limit");
        assertThatThrownBy(() -> Npy.read(new ByteArrayInputStream(bytes, 0, 500), "m", 9000))
                .hasMessageContaining("cut short");
    }

    @Test
    void namesBecomeDistinct() {
        assertThat(ColumnNames.distinct(List.of("a", "a", "", "a.1", "x2")))
                .containsExactly("a", "a.2", "x2.1", "a.1", "x2");
    }
}
