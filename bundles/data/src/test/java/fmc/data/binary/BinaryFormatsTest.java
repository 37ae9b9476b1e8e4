package fmc.data.binary;

import static fmc.data.Samples.bytes;
import static fmc.data.Samples.floats;
import static fmc.data.Samples.npy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fmc.data.Table;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BinaryFormatsTest {
    @TempDir
    Path folder;

    private Path save(byte[] bytes) throws IOException {
        return Files.write(folder.resolve("t"), bytes);
    }

    private Table array(String type, boolean fortran, String shape, byte[] values) throws IOException {
        return Table.of(new NpySource(save(npy(type, fortran, shape, values))));
    }

    @Test
    void npyHasManyTypesAndBothEndians() throws IOException {
        assertThat(array(">f4", false, "(1, 2)", floats(ByteOrder.BIG_ENDIAN, 0.1f, 2))
                        .data()
                        .blocks()
                        .get(0)
                        .floats())
                .containsExactly(0.1f, 2);
        assertThat(array("|u1", false, "(2,)", bytes(255, 1)).values()).containsExactly(255, 1);
        assertThat(array("|b1", false, "(2,)", bytes(0, 1)).values()).containsExactly(0, 1);
        assertThat(array(">i2", false, "(2,)", bytes(255, 254, 1, 0)).values()).containsExactly(-2, 256);
        assertThat(array("<i4", false, "(1,)", bytes(1, 0, 0, 1)).values()).containsExactly(16_777_217);
        assertThat(array("<u8", false, "(1,)", bytes(0, 0, 0, 0, 0, 0, 0, 128)).values())
                .containsExactly(0x1p63);
        assertThat(array(">f2", false, "(3,)", bytes(0xC0, 0, 0x7B, 0xFF, 0, 1)).values())
                .containsExactly(-2, 65_504, 0x1p-24);
        assertThat(array(">f8", false, "(1,)", bytes(0x3F, 0xF8, 0, 0, 0, 0, 0, 0))
                        .values())
                .containsExactly(1.5);
    }

    @Test
    void fortranOrderGivesTheSameRows() throws IOException {
        float[] stored = new float[1500 * 6];
        for (int i = 0; i < stored.length; i++) {
            stored[i / 6 + 1500 * (i % 6 / 3 + 2 * (i % 3))] = i;
        }
        assertThat(array("<f4", true, "(1500, 2, 3)", floats(ByteOrder.LITTLE_ENDIAN, stored))
                        .values())
                .isEqualTo(IntStream.range(0, stored.length).asDoubleStream().toArray());
    }

    @Test
    void npyRefusals() {
        assertThatThrownBy(() -> array("<f8", false, "(1000000000000, 2)", bytes(0)))
                .hasMessageContaining("limits");
        assertThatThrownBy(() -> array("<f8", false, "(1000000000, 2)", bytes(0)))
                .hasMessageContaining("cut short");
        assertThatThrownBy(() -> array("|O", false, "(1,)", bytes(0))).hasMessageContaining("astype");
        assertThatThrownBy(
                        () -> array(">f4", false, "(2, 1)", floats(ByteOrder.BIG_ENDIAN, 1, Float.NEGATIVE_INFINITY)))
                .hasMessageContainingAll("row 2, column 1", "infinite");
    }

    @Test
    void fvecsChecksEveryLength() throws IOException {
        float two = Float.intBitsToFloat(2);
        assertThat(Table.of(new Fvecs(save(floats(ByteOrder.LITTLE_ENDIAN, two, 1, 2, two, 3, 4))))
                        .values())
                .containsExactly(1, 2, 3, 4);
        assertThatThrownBy(() -> Table.of(new Fvecs(save(floats(ByteOrder.LITTLE_ENDIAN, two, 1, 2, 0, 3, 4)))))
                .hasMessageContaining("row 2");
    }

    @Test
    void greyImagesKeepTheirValuesAndRepeatTheirEdges() throws IOException {
        BufferedImage image = new BufferedImage(3, 2, BufferedImage.TYPE_BYTE_GRAY);
        image.getRaster().setPixels(0, 0, 3, 2, new int[] {10, 20, 30, 40, 50, 60});
        Path file = save(encoded(image, "png"));
        assertThat(Table.of(new Image(file, List.of(2), false, false)).values())
                .containsExactly(10, 20, 40, 50, 30, 30, 60, 60);
        assertThat(Table.of(new Image(file, List.of(1), true, false)).data().row(0))
                .containsExactly(10, 20, 30, 40, 50, 60);
    }

    @Test
    void colourImagesGivePixels() throws IOException {
        BufferedImage image = new BufferedImage(2, 1, BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, 0x0A141E);
        Path file = save(encoded(image, "bmp"));
        assertThat(Table.of(new Image(file, List.of(1), false, false)).values()).containsExactly(10, 20, 30, 0, 0, 0);
        assertThat(Table.of(new Image(file, List.of(1), false, true)).values())
                .containsExactly(new double[] {18.15, 0}, within(1e-5));
    }

    @Test
    void refusesImagesThatAreCutShortOrClaimTooMuch() throws IOException {
        BufferedImage image = new BufferedImage(64, 64, BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, 64, 64, new SplittableRandom(1).ints(4096).toArray(), 0, 64);
        byte[] jpeg = encoded(image, "jpg");
        assertThatThrownBy(() ->
                        new Image(save(Arrays.copyOf(jpeg, jpeg.length / 2)), List.of(1), false, false).open(0))
                .hasMessageContaining("damaged");
        byte[] png = ByteBuffer.wrap(encoded(image, "png"))
                .putInt(16, 40_000)
                .putInt(20, 40_000)
                .array();
        assertThatThrownBy(() -> new Image(save(png), List.of(1), false, false).open(0))
                .hasMessageContaining("limit");
    }

    private static byte[] encoded(BufferedImage image, String format) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ImageIO.write(image, format, out);
        return out.toByteArray();
    }
}
