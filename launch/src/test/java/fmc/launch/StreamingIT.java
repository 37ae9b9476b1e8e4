package fmc.launch;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rows that take several times the heap. */
class StreamingIT {
    private static final int ROWS = 300_000;

    @TempDir
    static Path folder;

    private static Path scratch;

    @BeforeAll
    static void write() throws IOException {
        scratch = Files.createDirectory(folder.resolve("scratch"));
        Random random = new Random(1);
        for (String name : new String[] {"a", "b"}) {
            try (BufferedWriter out = Files.newBufferedWriter(folder.resolve(name + ".csv"))) {
                out.write("id,p,q,r,s,t,u,v,w,site,class\n");
                for (int row = 0; row < ROWS; row++) {
                    int kind = random.nextInt(3);
                    out.write(name + row + ",");
                    for (int c = 0; c < 8; c++) {
                        out.write(random.nextInt(200) == 0 ? "," : random.nextInt(1000) + 300 * kind * (c % 3) + ",");
                    }
                    out.write((row % 2 == 0 ? "north," : "south,") + "kind " + kind + "\n");
                }
            }
        }
        Files.writeString(folder.resolve("all.json"), """
                {"data": {"path": ["a.csv", "b.csv"]},
                 "transforms": [{"type": "one-hot", "columns": ["site"]}, "standardise"],
                 "pipeline": {"lattice": {"type": "hex", "shape": [4, 5]}, "init": "kmeans++"},
                 "optimiser": {"type": "batch", "epochs": 2},
                 "holdout": 0.1,
                 "clusters": {"type": "ward", "count": 3},
                 "metrics": ["information", {"type": "trustworthiness", "rows": 200}]}
                """);
    }

    private static Script cramped() {
        return Script.in(folder).env("JAVA_OPTS", "-Xmx56m").env("TMPDIR", scratch);
    }

    @Test
    void everyFileIsAsItIsInMemory() throws Exception {
        Script.in(folder).run("run", "all.json", "--out", "memory").ok();
        cramped().run("run", "all.json", "--out", "disk").ok();
        for (String file :
                new String[] {"model.fmc", "per-code.csv", "per-cluster.csv", "per-file.csv", "report.html"}) {
            assertThat(folder.resolve("disk/" + file)).hasSameBinaryContentAs(folder.resolve("memory/" + file));
        }
        Script.in(folder)
                .run("encode", "memory/model.fmc", "a.csv", "--impute", "--out", "memory.csv")
                .ok();
        cramped()
                .run("encode", "memory/model.fmc", "a.csv", "--impute", "--out", "disk.csv")
                .ok();
        assertThat(folder.resolve("disk.csv")).hasSameBinaryContentAs(folder.resolve("memory.csv"));
        assertThat(scratch).isEmptyDirectory();
    }

    @Test
    void whatCannotStreamSaysSoAndLeavesNothing() throws Exception {
        cramped()
                .run("train", "a.csv", "--codes", "4", "--set", "pipeline.error=manhattan", "--out", "refused")
                .refused("pipeline.error", "in memory", "-Xmx");
        assertThat(folder.resolve("refused")).doesNotExist();
        assertThat(scratch).isEmptyDirectory();
    }

    /** Rows of float32 near three centres. */
    private static String vectors(String name, int rows, int width) throws IOException {
        Random random = new Random(2);
        ByteBuffer bytes = ByteBuffer.allocate(rows * (width + 1) * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        for (int row = 0; row < rows; row++) {
            bytes.putInt(width);
            for (int c = 0; c < width; c++) {
                bytes.putFloat(random.nextFloat() + row % 3);
            }
        }
        Files.write(folder.resolve(name), bytes.array());
        return name;
    }

    @Test
    void mediansOfRowsThatOnlyJustFitAreRefused() throws Exception {
        Script.in(folder)
                .env("JAVA_OPTS", "-Xmx128m")
                .run(
                        "train",
                        vectors("tight.fvecs", 125_000, 50),
                        "--scale",
                        "none",
                        "--set",
                        "pipeline.error=manhattan")
                .refused("pipeline.error", "needs at least", "-Xmx");
    }

    @Test
    void aSoftDecoderThatCannotBeListedIsRefusedBeforeTraining() throws Exception {
        cramped()
                .run(
                        "train",
                        vectors("soft.fvecs", 60_000, 2),
                        "--codes",
                        "32",
                        "--out",
                        "soft",
                        "--set",
                        "pipeline.encoder={\"type\": \"soft\", \"beta\": 1}",
                        "--set",
                        "metrics=round-trips")
                .refused("metrics.0", "lists every row's codes", "-Xmx");
        assertThat(folder.resolve("soft")).doesNotExist();
    }

    @Test
    void aRunOnDiskCanBeReplayedAfterItsEnd() throws Exception {
        try (Served served = new Served(folder, cramped())) {
            JsonObject status = served.run("replay", """
                    {"data": {"type": "ring", "rows": 1500000}, "optimiser": {"epochs": 1}, "report": false,
                     "pipeline": {"lattice": {"type": "grid", "shape": [3]}}}
                    """);
            assertThat(status.get("phase").getAsString()).isEqualTo("DONE");
            assertThat(served.get("news?run=0&seen=0&id=" + status.get("id"))
                            .json()
                            .toString())
                    .contains("dots");
        }
    }

    @Test
    void wideRowsAreImputedInASmallHeap() throws Exception {
        String wide = vectors("wide.fvecs", 2100, 800);
        Script.in(folder)
                .run("train", wide, "--codes", "4", "--set", "optimiser.epochs=1", "--out", "wide")
                .ok();
        cramped()
                .run("encode", "wide", wide, "--impute", "--transmit", "--out", "wide.csv")
                .ok();
        List<String> plain = Script.in(folder)
                .run("encode", "wide", wide, "--transmit")
                .ok()
                .out()
                .lines()
                .toList();
        ByteBuffer values =
                ByteBuffer.wrap(Files.readAllBytes(folder.resolve(wide))).order(ByteOrder.LITTLE_ENDIAN);
        try (BufferedReader lines = Files.newBufferedReader(folder.resolve("wide.csv"))) {
            assertThat(lines.readLine()).startsWith(plain.get(0));
            for (int row = 1; row < plain.size(); row++) {
                String line = lines.readLine();
                assertThat(line).startsWith(plain.get(row) + ",");
                assertThat(Float.parseFloat(line.substring(line.lastIndexOf(',') + 1)))
                        .isEqualTo(values.getFloat((row * 801 - 1) * Float.BYTES));
            }
            assertThat(lines.readLine()).isNull();
        }
        assertThat(plain).hasSize(2101);
    }

    @Test
    void aFolderThatCannotTakeTheRowsIsNamed() throws Exception {
        cramped()
                .env("TMPDIR", folder.resolve("absent"))
                .run("train", "a.csv", "--out", "none")
                .refused("absent", "TMPDIR");
    }
}
