package fmc.writers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.output.OutputColumn;
import fmc.api.output.OutputTable;
import fmc.api.output.RowBatch;
import fmc.api.output.TableWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The CSV and NumPy writers, against bytes that are spelled out. */
class WritersTest {
    private record Rows(List<OutputColumn> columns, RowBatch batch) implements OutputTable {
        @Override
        public long rows() {
            return batch.rows();
        }

        @Override
        public <T> void inOrder(BatchFunction<T> function, Sink<T> results) throws IOException {
            results.accept(function.apply(batch));
        }
    }

    private static final Rows MIXED = new Rows(
            List.of(OutputColumn.integer("7"), OutputColumn.real("x"), OutputColumn.text("id")),
            new RowBatch(
                    new Matrix(2, 3, new double[] {12345678901L, 0.5, 0, Double.NaN, Double.NaN, 0}),
                    Map.of(2, List.of("=a,b", ""))));

    private static byte[] write(TableWriter writer, OutputTable table) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        writer.write(table, out);
        return out.toByteArray();
    }

    @Test
    void csvQuotesWhatAReaderWouldMistakeAndLeavesGapsEmpty() throws IOException {
        assertThat(write(new CsvWriter(), MIXED))
                .asString(StandardCharsets.UTF_8)
                .isEqualTo("\"7\",x,id\n12345678901,0.5,\"'=a,b\"\n,,\n");
    }

    @ParameterizedTest
    @CsvSource({
        "0, 0, |u1, 0000",
        "255, 1, |u1, ff01",
        "256, 1, <u2, 00010100",
        "65535, 1, <u2, ffff0100",
        "65536, 1, <u4, 0000010001000000",
        "127, NaN, |i1, 7fff",
        "128, NaN, <i2, 8000ffff",
        "32768, NaN, <i4, 00800000ffffffff"
    })
    void codesTakeTheNarrowestTypeAndNoCodeIsMinusOne(int max, double second, String type, String hex)
            throws IOException {
        byte[] file = write(
                new NpyWriter(),
                new Rows(
                        List.of(OutputColumn.integer("code", max)),
                        new RowBatch(new Matrix(2, 1, new double[] {max, second}))));
        assertThat(new String(file, 10, 118, StandardCharsets.US_ASCII).strip())
                .isEqualTo("{'descr': '" + type + "', 'fortran_order': False, 'shape': (2, 1), }");
        assertThat(HexFormat.of().formatHex(file, 128, file.length)).isEqualTo(hex);
    }

    @Test
    void anArrayRefusesText() {
        assertThatThrownBy(() -> write(new NpyWriter(), MIXED))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("\"id\"");
    }
}
