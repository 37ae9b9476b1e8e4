package fmc.netcdf.arrays;

import fmc.formats.arrays.NumberType;
import fmc.formats.cells.Cells;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * An attribute of an array: text, or some numbers.
 *
 * @param type null for text
 */
public record AttributeValue(String text, @Nullable NumberType type, double[] numbers) {
    /** Text counts as a number too if it is one, as some programs write their missing values so. */
    public static AttributeValue of(String text) {
        String plain = text.replace('\0', ' ').strip();
        return new AttributeValue(
                plain, null, Cells.isNumber(plain) ? new double[] {Double.parseDouble(plain)} : new double[0]);
    }

    public static AttributeValue of(NumberType type, ByteBuffer bytes, int count) {
        double[] numbers = new double[count];
        type.get(bytes, numbers, 0, count);
        return new AttributeValue("", type, numbers);
    }
}
