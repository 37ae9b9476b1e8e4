package fmc.launch;

import static fmc.launch.Embedded.fmc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What someone gets who names only what they care about. */
class DefaultsIT {
    private final TestFolder scratch = new TestFolder();

    @Test
    void aQuantiserOfABareArrayIsThatOfItsOwnDistances() throws IOException {
        // Standardised, the columns would count alike, and the error would not be in their units.
        Path run = scratch.train(scratch.file("bare.csv", "0.5,0.5\n0.5,2.5\n9.5,0.5\n9.5,2.5\n"), "--codes", 2);
        assertThat(TestFolder.numbers(run.resolve("codebook.csv"), "x0")).containsExactlyInAnyOrder(0.5, 9.5);
        assertThat(TestFolder.metric(run, "meanSquaredError")).isCloseTo(1, within(1e-12));
    }

    @Test
    void rowsAreCentredOnlyIfTheErrorAllows() throws IOException {
        // Two directions, each at two lengths.
        Path rays = scratch.file("rays.csv", "a,b\n1.5,3\n30.5,61\n3,1.5\n61,30.5\n");
        assertThat(TestFolder.metric(scratch.train(rays, "--codes", 2, "--set", "pipeline.error=cosine"), "distortion"))
                .isCloseTo(0, within(1e-12));
        scratch.train(rays, "--codes", 2, "--set", "pipeline.error=itakura-saito");
        assertThat(scratch.train(rays, "--codes", 2, "--set", "pipeline.error=manhattan")
                        .resolve("experiment.json"))
                .content()
                .contains("standardise");
    }

    @Test
    void aChannelsCodesAreReassignedUnlessTheUserChoseTheStartOrTheOptimiser() throws IOException {
        String channel = """
                {'data': {'type': 'inline', 'rows': [[0, 0], [1, null], [2, 2], [3, 3]]}, 'report': false,
                 'pipeline': {'lattice': {'type': 'set', 'size': 4}, 'kernels': 'binary-symmetric'}}""";
        assertThat(reassigns(scratch.run(channel))).isTrue();
        assertThat(reassigns(scratch.run(channel, "--set", "optimiser.epochs=5")))
                .isTrue();
        for (String own : List.of(
                "optimiser=batch", "optimiser.reassign=false", "pipeline.init=split", "pipeline.error=manhattan")) {
            assertThat(reassigns(scratch.run(channel, "--set", own))).as(own).isFalse();
        }
    }

    private static boolean reassigns(Path run) throws IOException {
        return Checkout.json(run.resolve("experiment.json"))
                .getAsJsonObject("optimiser")
                .get("reassign")
                .getAsBoolean();
    }

    @Test
    void aLayerIsScoredOnRowsHeldOutButCannotBeAddedAfterTraining() throws IOException {
        String coupled = """
                {'data': {'type': 'ring', 'rows': 200}, 'holdout': 0.2, 'report': false, 'optimiser': {'epochs': 2},
                 'pipeline': {'branches': [{'name': 'p', 'columns': [0], 'lattice': {'type': 'grid', 'shape': [4]}},
                                           {'name': 'q', 'columns': [1], 'lattice': {'type': 'grid', 'shape': [4]}}]}}""";
        String layer = """
                pipeline.coupling={"type": "layer", "pipeline": {"lattice": {"type": "grid", "shape": [4]}}}""";
        assertThat(TestFolder.metric(scratch.run(coupled, "--set", layer), "holdout.distortion"))
                .isPositive();
        fmc("evaluate", scratch.run(coupled), "--set", layer).refused("pipeline.coupling", "needs training");
    }

    @Test
    void hexagonsHaveWholeRowsAndColumnsAndAPointToPlot() throws IOException {
        Path codes = scratch.train(TestFolder.IRIS, "--map", "2x2").resolve("per-code.csv");
        assertThat(TestFolder.column(codes, "row")).containsExactly("0", "0", "1", "1");
        assertThat(TestFolder.column(codes, "column")).containsExactly("0", "1", "0", "1");
        assertThat(TestFolder.numbers(codes, "mapX")).containsExactly(0, 1, 0.5, 1.5);
        assertThat(TestFolder.numbers(codes, "mapY")).containsExactly(0, 0, Math.sqrt(0.75), Math.sqrt(0.75));
    }

    @Test
    void aFileHoldsWhatItsNameSays() throws IOException {
        Path run = scratch.train(TestFolder.IRIS, "--codes", 3);
        Path codes = scratch.file("codes.csv", "code\n0\n1\n2\n");
        fmc("decode", run, codes, "--out", scratch.path("rows.npy")).ok();
        fmc("export", run, "--out", scratch.path("codebook.npy")).ok();
        assertThat(scratch.path("rows.npy")).hasSameBinaryContentAs(scratch.path("codebook.npy"));
        fmc("decode", run, codes, "--out", scratch.path("rows.png")).refused("rows.png", ".csv, .fcs, .npy");
        fmc("encode", run, TestFolder.IRIS, "--out", scratch.path("codes.xlsx")).refused("codes.xlsx", ".csv");
        assertThat(scratch.path("codes.xlsx")).doesNotExist();
    }

    @Test
    void nearMissesAreToldTheCure() throws IOException {
        Path sweep = scratch.train(
                TestFolder.IRIS, "--codes", 2, "--set", "sweep={\"seed\": [1, 2]}", "--set", "report=false");
        fmc("evaluate", sweep, TestFolder.IRIS).refused("several runs", "subfolder");
        fmc("train", Checkout.EXAMPLES.resolve("cytometry/day1")).refused("is a folder", "*.fcs");
        fmc("train", TestFolder.IRIS, "--set", "pipeline.error=mine").refused("unknown error", "--plugins");
    }
}
