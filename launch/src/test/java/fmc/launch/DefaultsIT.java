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
    private final Desk desk = new Desk();

    @Test
    void aQuantiserOfABareArrayIsThatOfItsOwnDistances() throws IOException {
        // Standardised, the columns would count alike, and the error would not be in their units.
        Path run = desk.train(desk.file("bare.csv", "0.5,0.5\n0.5,2.5\n9.5,0.5\n9.5,2.5\n"), "--codes", 2);
        assertThat(Desk.numbers(run.resolve("codebook.csv"), "x0")).containsExactlyInAnyOrder(0.5, 9.5);
        assertThat(Desk.metric(run, "meanSquaredError")).isCloseTo(1, within(1e-12));
    }

    @Test
    void rowsAreCentredOnlyIfTheErrorAllows() throws IOException {
        // Two directions, each at two lengths.
        Path rays = desk.file("rays.csv", "a,b\n1.5,3\n30.5,61\n3,1.5\n61,30.5\n");
        assertThat(Desk.metric(desk.train(rays, "--codes", 2, "--set", "pipeline.error=cosine"), "distortion"))
                .isCloseTo(0, within(1e-12));
        desk.train(rays, "--codes", 2, "--set", "pipeline.error=itakura-saito");
        assertThat(desk.train(rays, "--codes", 2, "--set", "pipeline.error=manhattan")
                        .resolve("experiment.json"))
                .content()
                .contains("standardise");
    }

    @Test
    void aChannelsCodesAreReassignedUnlessTheUserChoseTheStartOrTheOptimiser() throws IOException {
        String channel = """
                {'data': {'type': 'inline', 'rows': [[0, 0], [1, null], [2, 2], [3, 3]]}, 'report': false,
                 'pipeline': {'lattice': {'type': 'set', 'size': 4}, 'kernels': 'binary-symmetric'}}""";
        assertThat(reassigns(desk.run(channel))).isTrue();
        assertThat(reassigns(desk.run(channel, "--set", "optimiser.epochs=5"))).isTrue();
        for (String own : List.of(
                "optimiser=batch", "optimiser.reassign=false", "pipeline.init=split", "pipeline.error=manhattan")) {
            assertThat(reassigns(desk.run(channel, "--set", own))).as(own).isFalse();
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
        assertThat(Desk.metric(desk.run(coupled, "--set", layer), "holdout.distortion"))
                .isPositive();
        fmc("evaluate", desk.run(coupled), "--set", layer).refused("pipeline.coupling", "needs training");
    }

    @Test
    void hexagonsHaveWholeRowsAndColumnsAndAPointToPlot() throws IOException {
        Path codes = desk.train(Desk.IRIS, "--map", "2x2").resolve("per-code.csv");
        assertThat(Desk.column(codes, "row")).containsExactly("0", "0", "1", "1");
        assertThat(Desk.column(codes, "column")).containsExactly("0", "1", "0", "1");
        assertThat(Desk.numbers(codes, "mapX")).containsExactly(0, 1, 0.5, 1.5);
        assertThat(Desk.numbers(codes, "mapY")).containsExactly(0, 0, Math.sqrt(0.75), Math.sqrt(0.75));
    }

    @Test
    void aFileHoldsWhatItsNameSays() throws IOException {
        Path run = desk.train(Desk.IRIS, "--codes", 3);
        Path codes = desk.file("codes.csv", "code\n0\n1\n2\n");
        fmc("decode", run, codes, "--out", desk.path("rows.npy")).ok();
        fmc("export", run, "--out", desk.path("codebook.npy")).ok();
        assertThat(desk.path("rows.npy")).hasSameBinaryContentAs(desk.path("codebook.npy"));
        fmc("decode", run, codes, "--out", desk.path("rows.png")).refused("rows.png", ".csv or .npy");
        fmc("encode", run, Desk.IRIS, "--out", desk.path("codes.xlsx")).refused("codes.xlsx", ".csv");
        assertThat(desk.path("codes.xlsx")).doesNotExist();
    }

    @Test
    void nearMissesAreToldTheCure() throws IOException {
        Path sweep = desk.train(Desk.IRIS, "--codes", 2, "--set", "sweep={\"seed\": [1, 2]}", "--set", "report=false");
        fmc("evaluate", sweep, Desk.IRIS).refused("several runs", "subfolder");
        fmc("train", Checkout.EXAMPLES.resolve("cytometry/day1")).refused("is a folder", "*.fcs");
        fmc("train", Desk.IRIS, "--set", "pipeline.error=mine").refused("unknown error", "--plugins");
    }
}
