package fmc.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fmc.api.InputException;
import fmc.api.source.Sheet;
import fmc.local.LocalRunner;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The files come from make.py, beside them. */
class ImageTest {
    private static final Path FILES = Path.of("src/test/resources");

    @TempDir
    Path folder;

    private static Sheet open(Path file, int block, boolean whole, boolean grey) {
        return new Image(file, List.of(block), whole, grey, null, null, null).open(0);
    }

    private static Sheet pixels(Path file) {
        return open(file, 1, false, false);
    }

    private static Sheet frames(String name, Integer frame, Image.Frames frames) {
        return new Image(FILES.resolve(name), List.of(1), false, false, null, frame, frames).open(0);
    }

    private static double[] values(Sheet sheet) {
        DoubleStream.Builder values = DoubleStream.builder();
        try (LocalRunner threads = new LocalRunner(1)) {
            sheet.feed(IntStream.range(0, sheet.names().size()).toArray(), new int[0], -1)
                    .read(threads, block -> {
                        for (float value : block.floats()) {
                            values.add(value);
                        }
                    });
        }
        return values.build().toArray();
    }

    private Path save(byte[] bytes) throws IOException {
        return Files.write(folder.resolve("t"), bytes);
    }

    private static byte[] encoded(BufferedImage image, String format) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ImageIO.write(image, format, out);
        return out.toByteArray();
    }

    static Stream<Arguments> kinds() throws IOException {
        return Files.readAllLines(FILES.resolve("expected.txt")).stream()
                .map(line -> Arguments.of((Object[]) line.replace("nan", "NaN").split(" ", 3)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("kinds")
    void givesWhatPillowAndTifffileDo(String name, String columns, String numbers) {
        Sheet sheet = frames(name, null, Image.Frames.ROWS);
        assertThat(String.join(",", sheet.names())).isEqualTo(columns);
        double[] expected =
                Stream.of(numbers.split(" ")).mapToDouble(Double::parseDouble).toArray();
        assertThat(values(sheet))
                .usingElementComparator((a, b) -> Math.abs(a - b) < 1e-4 ? 0 : Double.compare(a, b))
                .containsExactly(expected);
    }

    @Test
    void asksWhatFramesAre() {
        assertThatThrownBy(() -> frames("stack.tif", null, null))
                .hasMessageContainingAll("3 frames", "\"frames\"", "\"frame\"");
        assertThat(values(frames("stack.tif", null, Image.Frames.ROWS)))
                .containsExactly(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11);
        Sheet channels = frames("stack.tif", null, Image.Frames.COLUMNS);
        assertThat(channels.names()).containsExactly("frame0_grey", "frame1_grey", "frame2_grey");
        assertThat(values(channels)).containsExactly(0, 4, 8, 1, 5, 9, 2, 6, 10, 3, 7, 11);
        assertThat(values(frames("stack.tif", 1, null))).containsExactly(4, 5, 6, 7);
        assertThatThrownBy(() -> frames("stack.tif", 3, null)).hasMessageContaining("at most 2");
    }

    @Test
    void losesNoFrameInSilence() {
        assertThat(values(frames("preview.tif", null, null))).hasSize(36);
        assertThatThrownBy(() -> frames("animated1.gif", null, null)).hasMessageContaining("3 frames");
        assertThatThrownBy(() -> frames("animated.png", null, Image.Frames.ROWS))
                .hasMessageContaining("set \"frame\" to 0");
        assertThat(values(frames("animated.png", 0, null))).hasSize(3 * 36);
        assertThatThrownBy(() -> frames("unpaged.tif", null, null)).hasMessageContaining("a page for each frame");
    }

    @Test
    void whiteSetsTheScale() {
        Image image = new Image(FILES.resolve("stack.tif"), List.of(1), false, false, 5.0, 0, null);
        assertThat(values(image.open(0))).containsExactly(0, 51, 102, 153);
    }

    @Test
    void greyImagesKeepTheirValuesAndRepeatTheirEdges() throws IOException {
        BufferedImage image = new BufferedImage(3, 2, BufferedImage.TYPE_BYTE_GRAY);
        image.getRaster().setPixels(0, 0, 3, 2, new int[] {10, 20, 30, 40, 50, 60});
        Path file = save(encoded(image, "png"));
        assertThat(values(open(file, 2, false, false))).containsExactly(10, 20, 40, 50, 30, 30, 60, 60);
        Sheet whole = open(file, 1, true, false);
        assertThat(whole.names()).hasSize(6);
        assertThat(values(whole)).containsExactly(10, 20, 30, 40, 50, 60);
    }

    @Test
    void colourImagesGivePixels() throws IOException {
        BufferedImage image = new BufferedImage(2, 1, BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, 0x0A141E);
        Path file = save(encoded(image, "bmp"));
        assertThat(values(pixels(file))).containsExactly(10, 20, 30, 0, 0, 0);
        assertThat(values(open(file, 1, false, true))).containsExactly(new double[] {18.15, 0}, within(1e-5));
    }

    @Test
    void readsImagesHoweverWellTheyCompress() throws IOException {
        Path flat = save(encoded(new BufferedImage(7000, 5000, BufferedImage.TYPE_BYTE_BINARY), "png"));
        assertThat(pixels(flat).names()).containsExactly("grey");
        assertThat(pixels(FILES.resolve("blank.tif")).names()).containsExactly("grey");
    }

    @Test
    void refusesImagesThatAreCutShortOrClaimTooMuch() throws IOException {
        BufferedImage image = new BufferedImage(64, 64, BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, 64, 64, new SplittableRandom(1).ints(4096).toArray(), 0, 64);
        for (String format : List.of("jpg", "png", "gif", "tiff")) {
            byte[] bytes = encoded(image, format);
            assertThatThrownBy(() -> pixels(save(Arrays.copyOf(bytes, bytes.length / 2))), format)
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("damaged");
        }
        byte[] png = ByteBuffer.wrap(encoded(image, "png"))
                .putInt(16, 40_000)
                .putInt(20, 40_000)
                .array();
        assertThatThrownBy(() -> pixels(save(png))).hasMessageContaining("limit");
    }
}
