package fmc.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.MatrixFile;
import fmc.api.codes.CodeStatistics;
import fmc.api.source.Transform;
import fmc.api.train.State;
import fmc.config.json.Json;
import fmc.ingest.table.TrainedColumns;
import fmc.model.files.AtomicFiles;
import fmc.model.files.ModelArchive;
import fmc.model.labels.CodeLabels;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Model files: what is saved comes back, and a file that is not what was saved is refused. */
class ModelContentsTest {
    @TempDir
    Path folder;

    private static ModelContents model(Matrix codebook) {
        List<TrainedColumns.Field> numbers =
                List.of(new TrainedColumns.Field("a", 1, "CD4"), new TrainedColumns.Field("b", 2));
        return new ModelContents(
                Json.object("seed", 7),
                new TrainedColumns(true, 3, numbers, List.of(), new TrainedColumns.Field("id", 0), null, null),
                List.of("b"),
                List.of(),
                List.of(new Transform.Learned(
                        Map.of("mean", new Matrix(1, 2, new double[] {3, 4})), Map.of("kind", List.of("é")))),
                List.of(""),
                new State(List.of(codebook), Map.of("weights", new Matrix(1, 1, new double[] {0.1}))),
                Map.of("kernel.csv", new MatrixFile(List.of("p"), new Matrix(1, 1, new double[] {1}), List.of("q"))),
                new CodeLabels(
                        List.of("high", "low"),
                        List.of(new Matrix(2, 2, new double[] {1, 0.75, 0, 1})),
                        new int[] {1, 0},
                        List.of("T cells", "")),
                new CodeStatistics(
                        new double[] {2, 1},
                        new double[] {0.5, 3},
                        Matrix.of(new double[] {1, 2}, new double[] {3, 4}),
                        new Matrix(2, 2),
                        Matrix.of(new double[] {0, 1, 0.25})),
                Json.object("rows", 3));
    }

    private Path saved(ModelContents contents) {
        Path file = folder.resolve("model.fmc");
        AtomicFiles.write(Map.of(file, contents.archive()));
        return file;
    }

    private Path saved() {
        return saved(model(new Matrix(2, 2, new double[] {Math.PI, -0.0, Double.NaN, 1e-300})));
    }

    /** The same entries, compressed as a zip tool would, with a change to the JSON. */
    private Path repacked(Path file, String from, String to) throws IOException {
        Path copy = folder.resolve("repacked.fmc");
        try (ZipFile in = new ZipFile(file.toFile());
                ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(copy))) {
            for (ZipEntry entry : in.stream().toList()) {
                byte[] bytes = in.getInputStream(entry).readAllBytes();
                out.putNextEntry(new ZipEntry(entry.getName()));
                out.write(
                        entry.getName().equals("model.json")
                                ? new String(bytes, StandardCharsets.UTF_8)
                                        .replace(from, to)
                                        .getBytes(StandardCharsets.UTF_8)
                                : bytes);
            }
        }
        return copy;
    }

    private static byte[] bytes(ModelContents contents) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        contents.archive().writeTo(out);
        return out.toByteArray();
    }

    private static void assertRefused(Path file, String... words) {
        assertThatThrownBy(() -> ModelContents.read(file))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(file.getFileName().toString())
                .hasMessageContainingAll(words);
    }

    @Test
    void everyPartComesBackAndIsSavedAsTheSameBytes() throws IOException {
        Path file = saved();
        ModelContents read = ModelContents.read(file);
        assertThat(read.state().codebooks().get(0).values()).containsExactly(Math.PI, -0.0, Double.NaN, 1e-300);
        assertThat(read.state().learned().get("weights").values()).containsExactly(0.1);
        assertThat(read.layout()).isEqualTo(model(new Matrix(2, 2)).layout());
        assertThat(read.constants()).containsExactly("b");
        assertThat(read.transforms().get(0).numbers().get("mean").values()).containsExactly(3, 4);
        assertThat(read.transforms().get(0).words()).isEqualTo(Map.of("kind", List.of("é")));
        assertThat(read.matrices().get("kernel.csv").rows()).containsExactly("q");
        assertThat(read.codeLabels().label(0, 0)).isEqualTo("low");
        assertThat(read.codeLabels().clusters()).containsExactly(1, 0);
        assertThat(read.statistics())
                .usingRecursiveComparison()
                .isEqualTo(model(new Matrix(2, 2)).statistics());
        assertThat(file).hasBinaryContent(bytes(read));
    }

    @Test
    void aFileThatIsCutShortAnywhereIsRefused() throws IOException {
        byte[] whole = Files.readAllBytes(saved());
        for (int length = 0; length < whole.length; length += 13) {
            assertRefused(Files.write(folder.resolve("cut.fmc"), Arrays.copyOf(whole, length)), "cut short");
        }
    }

    @Test
    void aChangedBitIsRefusedOrChangesNothing() throws IOException {
        byte[] whole = Files.readAllBytes(saved());
        int refused = 0;
        for (int at = 0; at < whole.length; at += 5) {
            byte[] changed = whole.clone();
            changed[at] ^= (byte) (1 << (at % Byte.SIZE));
            Path file = Files.write(folder.resolve("changed.fmc"), changed);
            try {
                assertThat(bytes(ModelContents.read(file))).as("byte %d", at).isEqualTo(whole);
            } catch (InputException e) {
                assertThat(e).hasMessageContaining("changed.fmc");
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(whole.length / 10);
    }

    @Test
    void anEditedModelAndANewerOneAreToldApart() throws IOException {
        assertRefused(repacked(saved(), "\"low\"", "\"LOW\""), "altered");
        assertRefused(repacked(saved(), "\"format\": 1", "\"format\": 2"), "format 2", "newer");
    }

    @Test
    void aCodebookOfZerosLoadsHoweverWellItIsCompressed() throws IOException {
        Path small = repacked(saved(model(new Matrix(1 << 19, 2))), "", "");
        assertThat(Files.size(small)).isLessThan(20_000);
        double[] read = ModelContents.read(small).state().codebooks().get(0).values();
        assertThat(read).isEqualTo(new double[1 << 20]);
    }

    @Test
    void whatIsNoModelIsRefused() throws IOException {
        assertRefused(folder.resolve("absent.fmc"), "cannot be read");
        assertRefused(Files.writeString(folder.resolve("table.fmc"), "a,b\n1,2\n"), "not an fmc model");
        Path checkpoint = folder.resolve("checkpoint.fmc");
        AtomicFiles.write(Map.of(checkpoint, new ModelArchive("checkpoint")));
        assertRefused(checkpoint, "not an fmc model");
    }
}
