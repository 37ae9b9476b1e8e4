package fmc.launch;

import static fmc.launch.Embedded.fmc;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Images, cytometry files and batches with an empty file, inside OSGi. */
class BinaryFilesIT {
    private static final Path IMAGES = Checkout.ROOT.resolve("bundles/formats/image/src/test/resources");

    private final TestFolder scratch = new TestFolder();

    /** Events of the channels FL1 and FL2. */
    private Path fcs(String name, String more, float... events) throws IOException {
        String text = "/$DATATYPE/F/$BYTEORD/4,3,2,1/$PAR/2/$P1N/FL1/$P1B/32/$P2N/FL2/$P2B/32/$TOT/" + events.length / 2
                + "/" + more;
        int start = 58 + text.length();
        ByteBuffer file = ByteBuffer.allocate(start + Float.BYTES * events.length);
        String header = String.format(
                Locale.ROOT, "FCS3.1    %8d%8d%8d%8d%8d%8d", 58, start - 1, start, file.capacity() - 1, 0, 0);
        file.put((header + text).getBytes(StandardCharsets.US_ASCII))
                .asFloatBuffer()
                .put(events);
        return Files.write(scratch.path(name), file.array());
    }

    @Test
    void aStackIsReadOnceItsFramesAreExplained() throws IOException {
        Path stack = IMAGES.resolve("stack.tif");
        fmc("train", stack, "--out", scratch.path("refused")).refused("3 frames", "\"frames\"");
        Path run = scratch.train(stack, "--codes", 1, "--scale", "none", "--set", "data.frames=columns");
        assertThat(run.resolve("codebook.csv")).hasContent("frame0_grey,frame1_grey,frame2_grey\n1.5,5.5,9.5");
    }

    @Test
    void aSpilloverFilesRowsGoByTheirNamesInTrainingAndInTheModel() throws IOException {
        Path cells = fcs("cells.fcs", "", 1010, 300);
        scratch.file("swapped.csv", "\"\",\"FL1\",\"FL2\"\n\"FL2\",0.1,1\n\"FL1\",1,0.2\n");
        Path run = scratch.run("{'data': {'path': 'cells.fcs'}, 'transforms': [{'type': 'compensate', 'path':"
                + " 'swapped.csv'}], 'pipeline': {'lattice': {'type': 'set', 'size': 1}}}");
        assertThat(run.resolve("codebook.csv")).hasContent("FL1,FL2\n1000,100");
        String medians = fmc("encode", run, cells, "--medians").ok().out();
        assertThat(TestFolder.numbers(medians, "FL1")).containsExactly(1000);
    }

    @Test
    void trainAsksWhetherCompHasBeenApplied() throws IOException {
        Path cells = fcs("cells.fcs", "$COMP/2,1,0.3,0.05,1/", 1010, 300, 20, 500);
        fmc("train", cells, "--out", scratch.path("refused")).refused("$COMP", "\"transforms\"");
        assertThat(scratch.train(cells, "--codes", 1, "--set", "transforms=asinh")
                        .resolve("model.fmc"))
                .exists();
    }

    @Test
    void aTubeWithNoEventsHasCountsOfZero() throws IOException {
        String spill = "SPILL/2,FL1,FL2,1,0.1,0,1/";
        Path none = fcs("a.fcs", "");
        Path some = fcs("b.fcs", spill, 1010, 300, 20, 500);
        Path run = scratch.train(none, some, "--codes", 2);
        assertThat(TestFolder.column(run.resolve("per-file.csv"), "count")).containsExactly("0", "0", "1", "1");
        String summary = fmc("encode", run, some, none, "--summary").ok().out();
        assertThat(TestFolder.column(summary, "file")).containsExactly("b.fcs", "b.fcs", "a.fcs", "a.fcs");
        assertThat(TestFolder.column(summary, "count")).containsExactly("1", "1", "0", "0");
        fmc("encode", run, none, fcs("c.fcs", ""), "--summary").refused("is empty");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            csv  ~ a,b/                                                    ~ 1.5,2.5/3.5,9.5/
            csv  ~ ''                                                      ~ a,b/1.5,2.5/3.5,9.5/
            arff ~ @relation r/@attribute a real/@attribute b real/@data/  ~ 1.5,2.5/3.5,9.5/
            dat  ~ 2/                                                      ~ 1.5 2.5/3.5 9.5/
            """)
    void soHasAnEmptyFileOfText(String ending, String head, String rows) throws IOException {
        Path none = scratch.file("a." + ending, head.replace('/', '\n'));
        Path some = scratch.file("b." + ending, (head + rows).replace('/', '\n'));
        Path run = scratch.train(none, some, "--codes", 1);
        assertThat(TestFolder.column(
                        fmc("encode", run, none, some, "--summary").ok().out(), "count"))
                .isEqualTo(List.of("0", "2"));
    }
}
