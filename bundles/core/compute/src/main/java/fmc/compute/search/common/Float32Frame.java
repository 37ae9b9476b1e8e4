package fmc.compute.search.common;

import fmc.api.data.Block;
import fmc.compute.simd.Arithmetic;
import fmc.compute.stats.BiasedCodebook;
import java.util.Arrays;
import java.util.Objects;

/**
 * The centre and scale of the float32 copies that a search works on. They decide only how often float64 must settle a
 * near-tie, so medians of a few rows will do, and one huge value cannot spoil them.
 */
public final class Float32Frame {
    /** A squared length past which float32 products could overflow. */
    public static final double TOO_FAR = 1e28;

    private static final int SAMPLES = 31;

    public final double[] centre;
    public final double scale;

    /** Whether float32 rows are near enough to zero to be searched as they are, with no copy. */
    public final boolean identity;

    /** Bounds the float32 error of a score, as a share of ‖x‖² + ‖m‖² + v. It is the n u that {@code CentredCodes} derives. */
    public final double rounding;

    private Float32Frame(Block block) {
        int count = Math.min(SAMPLES, block.rows());
        centre = new double[block.width()];
        double[] column = new double[count];
        double[] reach = new double[count];
        double[] lengths = new double[count];
        for (int c = 0; c < centre.length; c++) {
            for (int i = 0; i < count; i++) {
                column[i] = block.get(i * block.rows() / count, c);
            }
            centre[c] = median(column.clone());
            for (int i = 0; i < count; i++) {
                double offset = Math.abs(column[i] - centre[c]);
                reach[i] = offset > reach[i] ? offset : reach[i];
                lengths[i] += offset > 0 ? offset * offset : 0;
            }
        }
        double typical = median(reach);
        double away = Arrays.stream(centre).map(value -> value * value).sum();
        identity = block.floats() != null && typical > 1e-8 && typical < 1e8 && away <= 16 * median(lengths);
        if (identity) {
            Arrays.fill(centre, 0);
        }
        scale = identity || !(typical > 1e-150) ? 1 : Math.scalb(1.0, -Math.getExponent(typical));
        int segment = Arithmetic.SEGMENT;
        rounding = (Math.min(centre.length, segment) + 2.0 * centre.length / segment + 16) * 0x1p-24;
    }

    public static Float32Frame of(Block block) {
        return block.memo(Float32Frame.class, () -> new Float32Frame(block));
    }

    /** Writes a row in this frame, at its own place among its block's values, and returns its squared length. */
    double copy(Block block, int row, float[] values, Arithmetic arithmetic) {
        double[] doubles = block.doubles();
        int at = row * centre.length;
        return doubles != null
                ? arithmetic.narrow(doubles, at, centre, scale, values, at)
                : copy(block, row, values, at, 1);
    }

    /** The same at any place, with the values a step apart. */
    public double copy(Block block, int row, float[] values, int at, int step) {
        float[] floats = block.floats();
        double[] doubles = block.doubles();
        int from = row * centre.length;
        // Three sums take turns, so that none waits for another.
        double first = 0;
        double second = 0;
        double third = 0;
        for (int c = 0, to = at; c < centre.length; c++, to += step) {
            double x = ((floats != null ? floats[from + c] : Objects.requireNonNull(doubles)[from + c]) - centre[c])
                    * scale;
            values[to] = (float) x;
            double sum = first + x * x;
            first = second;
            second = third;
            third = sum;
        }
        return first + second + third;
    }

    /** A squared length, lowered by its rounding; NaN for a row that has gaps or is too far out. */
    public float offset(double length) {
        return length < TOO_FAR ? (float) (length * (1 - rounding)) : Float.NaN;
    }

    /** Sorting puts NaN last. */
    private static double median(double[] values) {
        Arrays.sort(values);
        int observed = BiasedCodebook.observed(values);
        return observed == 0 ? 0 : values[observed / 2];
    }
}
