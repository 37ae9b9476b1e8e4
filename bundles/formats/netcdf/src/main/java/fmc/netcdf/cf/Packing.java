package fmc.netcdf.cf;

import fmc.formats.arrays.NumberType;
import fmc.formats.cells.Cells;
import fmc.netcdf.arrays.AttributeValue;
import fmc.netcdf.files.NetcdfVariable;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a variable's stored numbers into its values: stored × scale_factor + add_offset, or NaN for a fill value. The
 * arithmetic is in float32 or in float64, by the rule that xarray follows, so the two agree to the last bit.
 */
public final class Packing {
    /** What the NetCDF library leaves in floats that were never written. Its fills for integers may be real values. */
    private static final double DEFAULT_FILL = 9.969209968386869e36;

    private final NumberType stored;
    private final NumberType type;
    private final double scale;
    private final double offset;
    private final boolean narrow;
    private final double[] fills;

    /** The valid range, in stored numbers. */
    private double least = -Double.MAX_VALUE;

    private double most = Double.MAX_VALUE;

    /** What to do with a value outside its variable's valid range. */
    public enum Invalid {
        MISSING,
        KEEP
    }

    private final @Nullable Invalid invalid;

    /** With no choice of what to do with them, invalid values are refused. */
    public Packing(NetcdfVariable variable, @Nullable Invalid invalid) {
        this.invalid = invalid;
        stored = variable.type();
        String unsigned = variable.text("_Unsigned").toLowerCase(Locale.ROOT);
        type = isFloat(stored) || !(unsigned.equals("true") || unsigned.equals("false"))
                ? stored
                : NumberType.valueOf((unsigned.equals("true") ? "U" : "I") + stored.bytes());
        scale = Arrays.stream(variable.numbers("scale_factor")).findFirst().orElse(1);
        offset = Arrays.stream(variable.numbers("add_offset")).findFirst().orElse(0);
        narrow = isNarrow(
                variable.attributes().get("scale_factor"), variable.attributes().get("add_offset"));
        fills = Stream.of(
                        variable.numbers("_FillValue"), variable.numbers("missing_value"), new double[] {DEFAULT_FILL})
                .flatMapToDouble(Arrays::stream)
                .map(this::asStored)
                .filter(fill -> !Double.isNaN(fill))
                .distinct()
                .toArray();
        if (invalid != Invalid.KEEP) {
            limit(variable, "valid_range", 0, -1);
            limit(variable, "valid_range", 1, 1);
            limit(variable, "valid_min", 0, -1);
            limit(variable, "valid_max", 0, 1);
        }
    }

    private static boolean isFloat(@Nullable NumberType type) {
        return type == NumberType.F2 || type == NumberType.F4 || type == NumberType.F8;
    }

    private boolean isNarrow(@Nullable AttributeValue factor, @Nullable AttributeValue addend) {
        if (factor == null) {
            return addend == null && type.fitsFloat();
        }
        return factor.type() == NumberType.F4 && (addend == null || addend.type() == NumberType.F4) && type.fitsFloat();
    }

    /** An attribute's number as the variable would hold it. */
    private double asStored(double number) {
        double wrap = Math.scalb(1.0, Byte.SIZE * type.bytes());
        if (type != stored) {
            return type.name().startsWith("U")
                    ? (number < 0 ? number + wrap : number)
                    : (number >= wrap / 2 && number < wrap ? number - wrap : number);
        }
        return type == NumberType.F4 ? (float) number : number;
    }

    /** Sets the lower (−1) or the upper (1) limit. CF wants it packed, but one that is a float, beside packed integers, is not. */
    private void limit(NetcdfVariable variable, String attribute, int index, int side) {
        AttributeValue value = variable.attributes().get(attribute);
        if (value == null || value.numbers().length <= index || !Double.isFinite(value.numbers()[index])) {
            return;
        }
        boolean unpacked = isFloat(value.type()) && !isFloat(type);
        double end = side * (unpacked ? Math.signum(scale) : 1);
        double limit =
                unpacked ? (value.numbers()[index] - offset) / scale + end / 2 : asStored(value.numbers()[index]);
        least = end < 0 ? limit : least;
        most = end > 0 ? limit : most;
    }

    /** How the stored bytes are read. */
    public NumberType type() {
        return type;
    }

    /** Whether the values are float32. */
    public boolean isNarrow() {
        return narrow;
    }

    /** The values of a coordinate, from its stored numbers. */
    public double[] unpacked(double[] numbers) {
        double[] values = Arrays.stream(numbers).map(this::asStored).toArray();
        unpack(values, values.length);
        return values;
    }

    /** Turns stored numbers into values in place. It stops at one that must be refused, and gives its index, or else −1. */
    public int unpack(double[] numbers, int count) {
        double bound = ordinaryBound();
        boolean packed = scale != 1 || offset != 0;
        for (int i = 0; i < count; i++) {
            double number = numbers[i];
            if (Math.abs(number) >= bound && (isFill(number) || isInvalid(number))) {
                if (invalid != Invalid.MISSING && !isFill(number)) {
                    return i;
                }
                numbers[i] = Double.NaN;
            } else if (packed) {
                numbers[i] = value(number);
            }
        }
        return -1;
    }

    /** Stored numbers of less than this size are values. Fill values mostly lie beyond all others, so one test passes nearly every number. */
    private double ordinaryBound() {
        double bound = Math.min(-least, most);
        for (double fill : fills) {
            bound = Math.min(bound, Math.abs(fill));
        }
        return bound;
    }

    private boolean isInvalid(double number) {
        return number < least || number > most;
    }

    private double value(double number) {
        return narrow ? (float) number * (float) scale + (float) offset : number * scale + offset;
    }

    /** Whether stored float32 numbers are the values, but for those that {@link #blank} finds. */
    public boolean isPlainFloat() {
        return type == NumberType.F4 && scale == 1 && offset == 0;
    }

    /** Makes the fill values among some plain floats NaN. It gives false, and may stop early, if others need {@link #unpack}. */
    public boolean blank(float[] values, int from, int count) {
        float bound = (float) Math.min(ordinaryBound(), Float.MAX_VALUE);
        for (int i = from; i < from + count; i++) {
            if (Math.abs(values[i]) >= bound) {
                if (isFill(values[i])) {
                    values[i] = Float.NaN;
                } else if (isInvalid(values[i])) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean isFill(double number) {
        for (double fill : fills) {
            if (number == fill) {
                return true;
            }
        }
        return false;
    }

    /** What is wrong with a stored number that was refused, and what to do. */
    public String objection(double number) {
        if (Double.isInfinite(number)) {
            return "is infinite; set data.invalid to \"missing\" to treat it as a gap";
        }
        boolean low = number < least;
        return Cells.ofFloat((float) value(number)) + " lies beyond " + Cells.ofFloat((float) value(low ? least : most))
                + ", the limit in the variable's valid_range, valid_min or valid_max; set data.invalid to \"missing\" to treat such values as gaps, as CF does, or to \"keep\", as xarray does";
    }
}
