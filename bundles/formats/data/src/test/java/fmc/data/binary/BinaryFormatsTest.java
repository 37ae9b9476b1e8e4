package fmc.data.binary;

import static fmc.data.Samples.bytes;
import static fmc.data.Samples.floats;
import static fmc.data.Samples.npy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fmc.data.ReadTable;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BinaryFormatsTest {
    @TempDir
    Path folder;

    private Path save(byte[] bytes) throws IOException {
        return Files.write(folder.resolve("t"), bytes);
    }

    private ReadTable array(String type, boolean fortran, String shape, byte[] values) throws IOException {
        return ReadTable.of(new NpySource(save(npy(type, fortran, shape, values))));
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
        assertThat(ReadTable.of(new Fvecs(save(floats(ByteOrder.LITTLE_ENDIAN, two, 1, 2, two, 3, 4))))
                        .values())
                .containsExactly(1, 2, 3, 4);
        assertThatThrownBy(() -> ReadTable.of(new Fvecs(save(floats(ByteOrder.LITTLE_ENDIAN, two, 1, 2, 0, 3, 4)))))
                .hasMessageContaining("row 2");
    }
}
