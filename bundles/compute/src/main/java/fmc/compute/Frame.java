package fmc.compute;

import fmc.api.data.Block;
import java.util.Arrays;

/**
 * The centre and scale of the float32 copies that a search works on. They decide only how often float64 must settle a
 * near-tie, so medians of a few rows will do, and one huge value cannot spoil them.
 */
final class Frame {
    /** A squared length past which float32 products could overflow. */
    static final double TOO_FAR = 1e28;

    private static final int SAMPLES = 31;

    final double[] centre;
    final double scale;

    /** Bounds the float32 error of a score, as a share of ‖x‖² + ‖m‖² + v. */
    final double rounding;

    private Frame(Block block) {
        int count = Math.min(SAMPLES, block.rows());
        centre = new double[block.width()];
        double[] column = new double[count];
        double[] reach = new double[count];
        for (int c = 0; c < centre.length; c++) {
            for (int i = 0; i < count; i++) {
                column[i] = block.get(i * block.rows() / count, c);
            }
            centre[c] = median(column.clone());
            for (int i = 0; i < count; i++) {
                double offset = Math.abs(column[i] - centre[c]);
                reach[i] = offset > reach[i] ? offset : reach[i];
            }
        }
        double typical = median(reach);
        scale = typical > 1e-150 ? Math.scalb(1.0, -Math.getExponent(typical)) : 1;
        rounding = (centre.length + 8) * 0x1p-23;
    }

    static Frame of(Block block) {
        return block.cached(Frame.class, Frame.class, () -> new Frame(block));
    }

    /** Sorting puts NaN last. */
    private static double median(double[] values) {
        Arrays.sort(values);
        int observed = Targets.observed(values);
        return observed == 0 ? 0 : values[observed / 2];
    }
}
