package fmc.launch;

import static fmc.launch.Embedded.fmc;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** How encode, decode and sample choose a writer, and that what they write can be read again. */
class WritersIT {
    private final TestFolder scratch = new TestFolder();

    private Path encode(Path run, Path data, String name, Object... more) {
        Path out = scratch.path(name);
        fmc(Stream.concat(Stream.of("encode", run, data, "--out", out), Stream.of(more))
                        .toArray())
                .ok();
        return out;
    }

    /** Two branches, with the reference vectors 0, 10, 30 and 0, 1. */
    private Path product() throws IOException {
        return scratch.run("""
                {'data': {'path': '%s'}, 'optimiser': {'type': 'batch', 'epochs': 0},
                 'pipeline': {'coupling': 'independent', 'branches': [
                   {'name': 'a', 'columns': ['x'], 'lattice': {'type': 'set', 'size': 3},
                    'init': {'type': 'given', 'vectors': [[0], [10], [30]]}},
                   {'name': 'b', 'columns': ['y'], 'lattice': {'type': 'set', 'size': 2},
                    'init': {'type': 'given', 'vectors': [[0], [1]]}}]}}""".formatted(scratch.file("train.csv", "x,y\n0,0\n10,1\n30,0.5\n")));
    }

    @Test
    void codesInEveryFormatDecodeAlikeEvenWhereARowHasNone() throws IOException {
        Path run = product();
        Path data = scratch.file("new.csv", "x,y\n9,0.25\n,\n28,\n");
        for (String name : List.of("codes.csv", "codes.npy", "codes.parquet")) {
            assertThat(fmc("decode", run, encode(run, data, name)).ok().out()).isEqualTo("x,y\n10,0\n,\n30,\n");
        }
        assertThat(Files.readAllBytes(scratch.path("codes.npy"))).hasSize(134).endsWith(1, 0, -1, -1, 2, -1);
        fmc("decode", run, scratch.file("minus.csv", "code.a,code.b\n-1,0\n")).refused("not a code");
    }

    @Test
    void parquetKeepsEveryRowAcrossItsGroups() throws IOException {
        Path run = product();
        String rows = IntStream.range(0, 140_000)
                .mapToObj(r -> r % 31 + "," + (r % 1000 == 7 ? "" : r % 2) + "\n")
                .collect(Collectors.joining());
        Path data = scratch.file("many.csv", "x,y\n" + rows);
        assertThat(fmc("decode", run, encode(run, data, "many.parquet")).ok().out())
                .hasLineCount(140_001)
                .isEqualTo(
                        fmc("decode", run, encode(run, data, "codes.csv")).ok().out());
    }

    @Test
    void topAddsEachBranchsCheapestCodes() throws IOException {
        Path run = product();
        Path data = scratch.file("new.csv", "x,y\n9,0.25\n,\n");
        assertThat(fmc("encode", run, data, "--top", 3).ok().out().lines())
                .satisfiesExactly(
                        header -> assertThat(header)
                                .endsWith(
                                        "distance,code1.a,cost1.a,code2.a,cost2.a,code3.a,cost3.a,code1.b,cost1.b,code2.b,cost2.b"),
                        line -> assertThat(line).endsWith(",1,1,0,81,2,441,0,0.0625,1,0.5625"),
                        line -> assertThat(line).matches(",+"));
        assertThat(Files.readAllBytes(encode(run, data, "top.npy", "--top", 2))).endsWith(1, 0, 0, 1, -1, -1, -1, -1);
        fmc("encode", run, data, "--top", 4).refused("--top", "3");
        fmc("encode", run, data, "--top", 0).refused("--top");
        fmc("encode", run, data, "--top", 1, "--summary").refused("--top");
    }

    @Test
    void theFormatComesBeforeTheExtensionAndCsvIsTheDefault() throws IOException {
        Path run = scratch.train(TestFolder.IRIS, "--codes", 3);
        String csv = fmc("encode", run, TestFolder.IRIS).ok().out();
        assertThat(encode(run, TestFolder.IRIS, "codes.txt")).hasContent(csv);
        assertThat(encode(run, TestFolder.IRIS, "codes.npy", "--format", "csv")).hasContent(csv);
        assertThat(encode(run, TestFolder.IRIS, "codes", "--format", "parquet"))
                .hasSameBinaryContentAs(encode(run, TestFolder.IRIS, "codes.PQ"));
        fmc("encode", run, TestFolder.IRIS, "--format", "parqet").refused("parquet");
    }

    @Test
    void anArrayRefusesWhatItWouldLose() throws IOException {
        Path run = scratch.train(TestFolder.IRIS, "--codes", 4, "--set", "pipeline.kernels=erasure");
        Path out = scratch.path("codes.npy");
        fmc("encode", run, TestFolder.IRIS, "--out", out).refused("--transmit");
        fmc("encode", run, TestFolder.IRIS, "--out", out, "--impute").refused("--impute");
        fmc("encode", run, TestFolder.IRIS, "--out", out, "--summary").refused("text");
        assertThat(out).doesNotExist();
        assertThat(fmc("decode", run, encode(run, TestFolder.IRIS, "codes.npy", "--transmit"))
                        .ok()
                        .out())
                .isEqualTo(fmc("decode", run, encode(run, TestFolder.IRIS, "codes.csv", "--transmit"))
                        .ok()
                        .out());
    }
}
