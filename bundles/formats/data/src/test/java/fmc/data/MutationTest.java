package fmc.data;

import static org.assertj.core.api.Assertions.assertThat;

import fmc.api.InputException;
import fmc.api.source.Source;
import fmc.data.binary.Fvecs;
import fmc.data.binary.NpySource;
import fmc.data.fcs.Fcs;
import fmc.data.sparse.MatrixMarket;
import fmc.data.sparse.SvmLight;
import fmc.data.text.Arff;
import fmc.data.text.Lrn;
import fmc.data.text.SomPak;
import fmc.data.transform.Compensate;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A damaged file gives sound blocks or a complaint that names it, and nothing else. */
class MutationTest {
    private static final List<String> PIECES = List.of(
            "\"",
            "'",
            ",",
            ";",
            "\n",
            "\r",
            " ",
            "\t",
            "#",
            "%",
            "{",
            "}",
            "/",
            "-",
            ".",
            "e",
            "0",
            "999999999999",
            "1e999",
            "\0");

    static Stream<Arguments> formats() {
        float two = Float.intBitsToFloat(2);
        return Stream.of(
                format("csv", ReadTable::csv, text("Title\n,a,b,k\n1,1.5,2e3,\"x\ny\"\n2,NA,-4,z\n3,5,6,\"q\"\"\"\n")),
                format("csv", ReadTable::csv, text("1,5;2\r\n3;4,25\r\n")),
                format("txt", ReadTable::csv, text("# a b\n1 2\n3 4\n")),
                format(
                        "dat",
                        file -> new SomPak(file, "UTF-8"),
                        text("2 hexa 2 1 bubble\n#n a b\n1 x cat weight=2\n3 4\n")),
                format("lrn", file -> new Lrn(file, "UTF-8"), text("% 2\n% 3\n% 9 1 1\n% k a b\n1\t2\t3\n2\t4\t5\n")),
                format(
                        "arff",
                        file -> new Arff(file, "UTF-8"),
                        text("@relation r\n@attribute a real\n@attribute 'c d' {x,y}\n@data\n1,'x',{2}\n{0 2,1 y}\n")),
                format(
                        "arff",
                        file -> new Arff(file, "UTF-8"),
                        text(
                                "@relation r\n@attribute a real\n@attribute b {1,2}\n@attribute c {x,y}\n@data\n{0 2,2 y},{2}\n{1 2}\n")),
                format("svm", file -> new SvmLight(file, null, "UTF-8"), text("1 qid:2 1:0.5 3:2e1 # a\n-1 2:7\n")),
                format(
                        "mtx",
                        file -> new MatrixMarket(file, null, "UTF-8"),
                        text("%%MatrixMarket matrix coordinate real symmetric\n% a\n3 3 2\n2 1 0.5\n3 3 2e1\n")),
                format("npy", NpySource::new, Samples.npy("<i2", true, "(2, 2, 2)", new byte[16])),
                format("fvecs", Fvecs::new, Samples.floats(ByteOrder.LITTLE_ENDIAN, two, 1, 2, two, 3, 4)),
                format(
                        "fcs",
                        file -> seed -> new Compensate(null, null).prepare(new Fcs(file, true, null, null).open(seed)),
                        Samples.cytometry("SPILL/2,FL1,FL2,1,0.5,0,1/", 0, 1, 2)),
                format(
                        "fcs",
                        file -> new Fcs(file, true, 0, null),
                        Samples.fcs("$DATATYPE/I/$BYTEORD/1,2/$PAR/1/$P1B/16/$P1R/1024/$P1E/4,1/", new byte[8], true)));
    }

    private static Arguments format(String name, Function<Path, Source> source, byte[] sound) {
        return Arguments.of(name, source, sound);
    }

    private static byte[] text(String text) {
        return text.getBytes(StandardCharsets.ISO_8859_1);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("formats")
    void damageGivesOnlyClearErrors(String name, Function<Path, Source> source, byte[] sound, @TempDir Path folder)
            throws IOException {
        Path file = Files.write(folder.resolve("mutant." + name), sound);
        assertThat(ReadTable.of(source.apply(file)).values()).isNotEmpty();
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 1000; trial++) {
            String mutant = mutate(new String(sound, StandardCharsets.ISO_8859_1), random);
            Files.delete(file);
            Files.write(file, text(mutant));
            try {
                ReadTable table = ReadTable.of(source.apply(file));
                assertThat(table.data().rows()).isPositive();
                assertThat(Arrays.stream(table.values()).filter(Double::isInfinite))
                        .isEmpty();
            } catch (InputException e) {
                assertThat(e.getMessage()).as(mutant).contains("mutant." + name).doesNotContain("\n");
            } catch (RuntimeException e) {
                throw new AssertionError("trial " + trial + ": " + mutant, e);
            }
        }
    }

    private static String mutate(String sound, SplittableRandom random) {
        StringBuilder text = new StringBuilder(sound);
        for (int edits = random.nextInt(1, 4); edits > 0 && !text.isEmpty(); edits--) {
            int at = random.nextInt(Math.min(text.length(), 250));
            String piece = PIECES.get(random.nextInt(PIECES.size()));
            switch (random.nextInt(8)) {
                case 0 -> text.setLength(at);
                case 1 -> text.delete(at, at + random.nextInt(1, 9));
                case 2, 3 -> text.insert(at, piece);
                case 4, 5 -> text.replace(at, at + piece.length(), piece);
                case 6 -> text.setCharAt(at, (char) random.nextInt('0', '9' + 1));
                default -> text.setCharAt(at, (char) random.nextInt(256));
            }
        }
        return text.toString();
    }
}
