package fmc.launch;

import static fmc.launch.Embedded.fmc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Fields from a NetCDF file to a model, and back to a file. The bundle's own tests compare the values with xarray's. */
class NetcdfIT {
    static final Path FILES = Checkout.ROOT.resolve("bundles/formats/netcdf/src/test/resources");

    private final TestFolder scratch = new TestFolder();

    @Test
    void aMaskedAndPackedFieldComesBackUnderItsOwnName() throws IOException {
        Path run = scratch.train(FILES.resolve("sea.nc"), "--codes", 1);
        Path patterns = scratch.path("patterns.nc");
        fmc("export", run, "--out", patterns).ok();
        Path again = scratch.path("again");
        assertThat(fmc("train", patterns, "--set", "data.along=code", "--codes", 1, "--scale", "none", "--out", again)
                        .ok()
                        .err())
                .contains("sst, in K, has 3 × 4 cells (lat 60 to -0.5, lon 0 to 270)");
        List<String> lines = Files.readAllLines(again.resolve("codebook.csv"));
        assertThat(lines.get(0)).startsWith("sst_60N_0E,sst_60N_90E,sst_60N_180E,sst_60N_90W,sst_30N_0E");
        double[] found = Stream.of(lines.get(1).split(",", -1))
                .mapToDouble(cell -> cell.isEmpty() ? Double.NaN : Double.parseDouble(cell))
                .toArray();
        double[] means = Files.readAllLines(FILES.resolve("sea-means.txt")).stream()
                .mapToDouble(Double::parseDouble)
                .toArray();
        assertThat(found).containsExactly(means, within(1e-9));
    }

    @Test
    void cellsCountByTheirAreaAndVariablesAlike() throws IOException {
        Path run = scratch.path("run");
        assertThat(fmc(
                                "train",
                                FILES.resolve("classic.nc"),
                                FILES.resolve("wind.nc"),
                                "--variable",
                                "t,u",
                                "--codes",
                                1,
                                "--out",
                                run)
                        .ok()
                        .err())
                .contains("weighted by its area", "each of t, u gets one scale");
        // Each of the 12 + 6 cells has a variance of 1 on average, and the distortion is twice the error.
        assertThat(TestFolder.metric(run, "distortion")).isCloseTo(36, within(1e-4));
        fmc("run", run.resolve("experiment.json"), "--out", scratch.path("again"))
                .ok();
        assertThat(scratch.path("again/codebook.csv")).hasSameTextualContentAs(run.resolve("codebook.csv"));
    }

    @Test
    void newFilesMayBeTurnedButNotOnAnotherGrid() {
        Path run = scratch.train(FILES.resolve("early.nc"), FILES.resolve("late.nc"), "--codes", 10);
        assertThat(TestFolder.column(
                        fmc("encode", run, FILES.resolve("late.nc"), FILES.resolve("early.nc"))
                                .ok()
                                .out(),
                        "file"))
                .startsWith("early.nc", "late.nc")
                .endsWith("early.nc");
        // Each step is a code of its own, and the second file's axes run otherwise than the model's.
        assertThat(TestFolder.numbers(
                        fmc("encode", run, FILES.resolve("late.nc")).ok().out(), "distance"))
                .containsOnly(new double[] {0}, within(1e-9));
        fmc("encode", run, FILES.resolve("shifted.nc"))
                .refused("shifted.nc", "another grid than the model", "lat 61 to 0.5");
        fmc("encode", run, FILES.resolve("sea.nc")).refused("trained on t", "\"t=sst\"");
        fmc("encode", run, FILES.resolve("sea.nc"), "--set", "data.variable=t=sst")
                .ok();
    }

    @Test
    void anArrayKeepsItsShape() throws IOException {
        Path run = scratch.train(array("first.npy", "5, 2, 3"), "--codes", 2);
        fmc("export", run, "--out", scratch.path("array.nc")).ok();
        assertThat(fmc(
                                "train",
                                scratch.path("array.nc"),
                                "--set",
                                "data.along=code",
                                "--codes",
                                1,
                                "--out",
                                scratch.path("again"))
                        .ok()
                        .err())
                .contains("array has 2 × 3 cells");
        fmc("encode", run, array("flat.npy", "5, 6")).ok();
        fmc("encode", run, array("turned.npy", "5, 3, 2")).refused("another grid");
    }

    private Path array(String name, String shape) throws IOException {
        String header = "{'descr': '|u1', 'fortran_order': False, 'shape': (" + shape + "), }\n";
        String values = "the thirty values of an array.";
        return Files.writeString(
                scratch.path(name),
                "\223NUMPY\1\0" + (char) header.length() + "\0" + header + values,
                StandardCharsets.ISO_8859_1);
    }
}
