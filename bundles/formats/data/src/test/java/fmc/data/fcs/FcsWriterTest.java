package fmc.data.fcs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import fmc.api.Matrix;
import fmc.api.output.AppendingWriter;
import fmc.api.output.OutputColumn;
import fmc.api.output.OutputTable;
import fmc.api.output.RowBatch;
import fmc.data.Samples;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FcsWriterTest {
    private static final List<OutputColumn> COLUMNS =
            List.of(OutputColumn.integer("code", 99), new OutputColumn("plotX", OutputColumn.Type.REAL, 3));

    @TempDir
    Path folder;

    private record Added(List<OutputColumn> columns, Matrix values) implements OutputTable {
        @Override
        public long rows() {
            return values.rows();
        }

        @Override
        public <T> void inOrder(BatchFunction<T> function, Sink<T> results) throws IOException {
            for (double[] row : values.toRows()) {
                results.accept(function.apply(new RowBatch(Matrix.of(row))));
            }
        }
    }

    /** A file, taken apart as the standard says. */
    private record Written(byte[] bytes, Map<String, String> keywords, byte[] events) {
        static Written of(byte[] bytes) {
            String header = new String(bytes, 0, 58, UTF_8);
            int[] at = IntStream.range(0, 4)
                    .map(i -> Integer.parseInt(
                            header.substring(10 + 8 * i, 18 + 8 * i).strip()))
                    .toArray();
            String text = new String(bytes, at[0], at[1] - at[0] + 1, UTF_8);
            String[] words = text.substring(1).split(Pattern.quote(text.substring(0, 1)), -1);
            Map<String, String> keywords = new HashMap<>();
            for (int w = 0; w < words.length - 1; w += 2) {
                assertThat(keywords.put(words[w], words[w + 1])).isNull();
            }
            assertThat(header).startsWith("FCS3.1    ");
            assertThat(keywords.values()).doesNotContain("");
            assertThat(keywords)
                    .containsKeys("$BEGINANALYSIS", "$ENDANALYSIS", "$BEGINSTEXT", "$ENDSTEXT", "$NEXTDATA", "$MODE");
            for (int p = 1; p <= Integer.parseInt(keywords.get("$PAR")); p++) {
                assertThat(keywords).containsKeys("$P" + p + "N", "$P" + p + "B", "$P" + p + "E", "$P" + p + "R");
            }
            assertThat(Integer.parseInt(keywords.get("$BEGINDATA"))).isEqualTo(at[2]);
            assertThat(Integer.parseInt(keywords.get("$ENDDATA"))).isEqualTo(at[3]);
            return new Written(bytes, keywords, Arrays.copyOfRange(bytes, at[2], at[3] + 1));
        }
    }

    private Written append(byte[] input, List<String> names, double... added) throws IOException {
        Path file = Files.write(Files.createTempFile(folder, "tube", ".fcs"), input);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        new FcsWriter()
                .append(
                        new AppendingWriter.Original(new Fcs(file, true, null, null), Optional::empty),
                        new Added(COLUMNS, new Matrix(added.length / 2, 2, added)),
                        names,
                        out);
        return Written.of(out.toByteArray());
    }

    @Test
    void floatsAndKeywordsStayAsTheyWereAndASecondWritingReplacesTheFirst() throws IOException {
        Written once = append(
                Samples.cytometry("Tube Name/Größe/EMPTY//", 0, 1.5f, 2, 1, 3, 4),
                List.of("T", "B"),
                7,
                0.5,
                Double.NaN,
                2);

        assertThat(once.events())
                .isEqualTo(Samples.floats(ByteOrder.LITTLE_ENDIAN, 0, 1.5f, 2, 7, 0.5f, 1, 3, 4, -1, 2));
        assertThat(once.keywords())
                .containsAllEntriesOf(Map.of(
                        "Tube Name",
                        "Größe",
                        "$P2S",
                        "CD4/CD8",
                        "$P4N",
                        "code",
                        "$P4R",
                        "100",
                        "$TOT",
                        "2",
                        "FMC_CLUSTER_1",
                        "B"));

        Written twice = append(once.bytes(), List.of(), 8, 1, 9, 1);

        assertThat(twice.events()).isEqualTo(Samples.floats(ByteOrder.LITTLE_ENDIAN, 0, 1.5f, 2, 8, 1, 1, 3, 4, 9, 1));
        assertThat(twice.keywords()).containsEntry("$P4N", "code").doesNotContainKey("FMC_CLUSTER_1");
    }

    @Test
    void integersStayIntegersAndAPointGetsAGain() throws IOException {
        Written written = append(
                Samples.fcs(
                        "$DATATYPE/I/$BYTEORD/2,1/$PAR/2/$P1N/code/$P1B/8/$P1R/256/$P2N/b/$P2B/16/$P2R/1024/$P2E/4,0/",
                        Samples.bytes(200, 0x82, 0),
                        true),
                List.of(),
                7,
                0.5);

        assertThat(written.events()).isEqualTo(Samples.bytes(200, 0x82, 0, 0, 7, 0x20, 0));
        assertThat(written.keywords())
                .containsAllEntriesOf(Map.of(
                        "$BYTEORD", "4,3,2,1", "$P2E", "4,1", "$P3N", "code.1", "$P4G", "16384", "$P4R", "65536"));
    }

    @Test
    void channelsOfSeveralTypesBecomeDoubles() throws IOException {
        byte[] events =
                ByteBuffer.allocate(6).putFloat(1.5f).putShort((short) 512).array();
        Written written = append(
                Samples.fcs(
                        "$DATATYPE/F/$BYTEORD/4,3,2,1/$PAR/2/$P1B/32/$P2B/16/$P2R/1024/$P2E/4,1/$P2DATATYPE/I/",
                        events,
                        true),
                List.of(),
                7,
                0.5);

        assertThat(ByteBuffer.wrap(written.events()).asDoubleBuffer())
                .isEqualTo(DoubleBuffer.wrap(new double[] {1.5, 100, 7, 0.5}));
        assertThat(written.keywords())
                .containsEntry("$DATATYPE", "D")
                .containsEntry("$P2E", "0,0")
                .doesNotContainKey("$P2DATATYPE");
    }

    @Test
    void aFileWithNoEventsKeepsItsKeywords() throws IOException {
        Written written = append(Samples.cytometry(""), List.of());
        assertThat(written.events()).isEmpty();
        assertThat(written.keywords()).containsEntry("$TOT", "0").containsEntry("$PAR", "5");
    }
}
