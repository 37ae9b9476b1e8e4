package fmc.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each format bundle inside OSGi. A single code lands on the mean row, which shows what was read. */
class FormatsIT {
    private static final Path PARQUET = Checkout.ROOT.resolve("bundles/formats/parquet/src/test/resources");

    @TempDir
    Path folder;

    private Path experiment(String data, String transforms) throws IOException {
        String json = "{'data': " + data + ", 'transforms': [" + transforms
                + "], 'pipeline': {'lattice': {'type': 'set', 'size': 1}}}";
        return Files.writeString(folder.resolve("experiment.json"), json.replace('\'', '"'));
    }

    private List<String> mean(String data, String transforms) throws IOException {
        Embedded.fmc("run", experiment(data, transforms), "--out", folder.resolve("run"))
                .ok();
        return Files.readAllLines(folder.resolve("run/codebook.csv"));
    }

    @Test
    void csvWithDecimalCommasLongNumbersAndAGap() throws IOException {
        Files.writeString(
                folder.resolve("t.csv"), "\uFEFFA title\r\n;größe;b\r\n1;1,5e0;NA\r\n2;3,50000000000000000000;4\r\n");
        assertThat(mean("{'path': 't.csv'}", "")).containsExactly("größe,b", "2.5,4");
    }

    @Test
    void xlsx() throws IOException {
        Files.copy(Checkout.ROOT.resolve("launch/src/test/resources/table.xlsx"), folder.resolve("t.xlsx"));
        assertThat(mean("{'path': 't.xlsx'}", "")).containsExactly("größe,b", "2.5,4");
    }

    @ParameterizedTest
    @ValueSource(strings = {"snappy", "gzip", "zstd", "lz4"})
    void parquet(String codec) throws IOException {
        Files.copy(PARQUET.resolve("kinds-" + codec + ".parquet"), folder.resolve("t.parquet"));
        assertThat(mean("{'path': 't.parquet', 'columns': ['size', 'vector.0']}", ""))
                .containsExactly("size,vector.0", "-0.875,3");
    }

    @Test
    void image() throws IOException {
        BufferedImage image = new BufferedImage(2, 1, BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, 0x0A141E);
        ImageIO.write(image, "png", folder.resolve("t.png").toFile());
        assertThat(mean("{'path': 't.png'}", "")).containsExactly("red,green,blue", "5,10,15");
    }

    @Test
    void fcsFilesAreCompensatedEachByItsOwnMatrixInTrainingAndInEncoding() throws IOException {
        // Both hold the true signals (100, 10).
        fcs("a.fcs", "1,0.5,0,1", 100, 60);
        Path second = fcs("b.fcs", "1,0.25,0.5,1", 105, 35);
        assertThat(mean("{'path': '*.fcs', 'columns': ['CD8']}", "'compensate'"))
                .containsExactly("FL2", "10");
        List<String> lines = Embedded.fmc("encode", folder.resolve("run/model.fmc"), second)
                .ok()
                .out()
                .lines()
                .toList();
        assertThat(lines.get(0)).endsWith("distance");
        assertThat(lines.get(1)).endsWith(",0");
    }

    @Test
    void newDataIsMatchedByNameScaledOnceAndMayHaveGaps() throws IOException {
        Path training = Files.writeString(folder.resolve("t.csv"), "a,b\n0,100\n10,110\n");
        Path run = folder.resolve("run");
        Embedded.fmc(
                        "run",
                        experiment("{'path': 't.csv'}", "'standardise'"),
                        "--set",
                        "pipeline.lattice.size=2",
                        "--out",
                        run)
                .ok();
        Path model = run.resolve("model.fmc");
        String codes = Embedded.fmc("encode", model, training).ok().out();
        assertThat(codes.lines().skip(1)).containsExactlyInAnyOrder("0,0", "1,0");
        Path other = Files.writeString(folder.resolve("new.csv"), "b,a\n100,0\n110,10\n");
        assertThat(Embedded.fmc("encode", model, other).ok().out()).isEqualTo(codes);
        Files.writeString(other, "b,a\nNA,9\n");
        assertThat(Embedded.fmc("encode", model, other, "--impute").ok().out().strip())
                .endsWith(",9,110");
        Files.writeString(other, "a,c\n0,100\n");
        Embedded.fmc("encode", model, other).refused("\"b\"");
    }

    @Test
    void oneHotIsKeptInTheModel() throws IOException {
        Path table = Files.writeString(folder.resolve("t.csv"), "n,colour\n1,red\n3,blue\n");
        assertThat(mean("{'path': 't.csv'}", "{'type': 'one-hot', 'columns': 'colour'}"))
                .containsExactly("n,colour=blue,colour=red", "2,0.5,0.5");
        assertThat(Embedded.fmc("encode", folder.resolve("run/model.fmc"), table)
                        .ok()
                        .out())
                .contains("1.2247");
    }

    @Test
    void aGzipBombIsRefusedInLittleMemory() throws IOException, InterruptedException {
        ByteArrayOutputStream member = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(member)) {
            out.write("1,2\n".repeat(1 << 18).getBytes(StandardCharsets.US_ASCII));
        }
        try (OutputStream out = Files.newOutputStream(folder.resolve("t.csv.gz"))) {
            for (int megabytes = 0; megabytes < 10_000; megabytes++) {
                member.writeTo(out);
            }
        }
        Script.in(folder)
                .env("JAVA_OPTS", "-Xmx64m")
                .run("train", "t.csv.gz")
                .refused("t.csv.gz", "unpacks to more than");
    }

    private Path fcs(String name, String spillover, float first, float second) throws IOException {
        String text =
                "/$MODE/L/$DATATYPE/F/$BYTEORD/4,3,2,1/$PAR/2/$TOT/1/$P1N/FL1/$P1B/32/$P2N/FL2/$P2S/CD8/$P2B/32/SPILL/2,FL1,FL2,"
                        + spillover + "/";
        int start = 58 + text.length();
        String header =
                String.format(Locale.ROOT, "FCS3.0    %8d%8d%8d%8d%8d%8d", 58, start - 1, start, start + 7, 0, 0);
        ByteBuffer bytes = ByteBuffer.allocate(start + 8).put((header + text).getBytes(StandardCharsets.US_ASCII));
        return Files.write(
                folder.resolve(name), bytes.putFloat(first).putFloat(second).array());
    }
}
