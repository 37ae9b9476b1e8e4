package fmc.compute.search.scores;

import fmc.api.Matrix;
import fmc.compute.simd.Arithmetic;

/**
 * Orthonormal axes along which most of a codebook lies, the main ones first, and each code's place on them. With P the
 * projection on some axes and Q the rest, x·e ≤ Px·Pe + ‖Qx‖ ‖Qe‖. A map is smooth, and real data has few effective
 * dimensions, so ‖Qe‖ is small and a few axes rule out most codes.
 *
 * <p>Any orthonormal axes give a true bound, so one step of the power method on a sample of the codes will do. The first
 * axis points at the codebook's mean, which keeps that out of ‖Qx‖. An axis that rounding would spoil is left as zero.
 */
public final class CodebookAxes {
    private static final int SAMPLED_PER_AXIS = 4;

    /** The least share of a vector's squared length that must be new for it to give an axis. */
    private static final double NEW_ENOUGH = 1e-11;

    public final int count;

    /** The axes as codes with no bias, for {@link Arithmetic#score}. */
    final float[] runs;

    private final CentredCodes codes;
    private final Arithmetic arithmetic;
    private final Matrix places;

    /** {@code count} is a multiple of {@link Arithmetic#RUN}. */
    public CodebookAxes(CentredCodes codes, int count, Arithmetic arithmetic) {
        this.codes = codes;
        this.count = count;
        this.arithmetic = arithmetic;
        int sampled = (Math.min(codes.size, SAMPLED_PER_AXIS * count) + 7) & -8;
        Matrix sample = sample(sampled);
        Matrix starts = sample(count);
        Matrix weights = product(sample, starts.transpose());
        weights = orthonormal(weights.transpose());
        Matrix spanning = product(weights, sample);
        System.arraycopy(spanning.values(), 0, spanning.values(), codes.width, (count - 1) * codes.width);
        spanning.setRow(0, codes.centre);
        Matrix axes = orthonormal(orthonormal(spanning));
        Matrix byColumn = axes.transpose();
        dropUnlessOrthonormal(product(axes, byColumn), byColumn);
        places = product(codes.offsets, byColumn);
        runs = new float[count * (codes.width + 1)];
        for (int c = 0; c < codes.width; c++) {
            lay(byColumn.values(), c);
        }
    }

    /** The bound rests on this, so it is checked and not assumed. */
    private void dropUnlessOrthonormal(Matrix gram, Matrix byColumn) {
        for (int a = 0; a < count; a++) {
            boolean sound = true;
            for (int b = 0; b <= a; b++) {
                sound &= Math.abs(gram.get(a, b) - (a == b ? 1 : 0)) < 1e-13;
            }
            for (int c = 0; !sound && c < codes.width; c++) {
                byColumn.set(c, a, 0);
            }
        }
    }

    private void lay(double[] byColumn, int column) {
        for (int a = 0; a < count; a++) {
            runs[(a / Arithmetic.RUN * (codes.width + 1) + column) * Arithmetic.RUN + a % Arithmetic.RUN] =
                    (float) byColumn[column * count + a];
        }
    }

    /** Codes at steps of the golden ratio, which no lattice's rows fall in with. */
    private Matrix sample(int wanted) {
        Matrix sample = new Matrix(wanted, codes.width);
        for (int i = 0; i < wanted; i++) {
            int code = (int) ((i + 0.5) * 0.6180339887498949 % 1 * codes.size);
            System.arraycopy(codes.offsets.values(), code * codes.width, sample.values(), i * codes.width, codes.width);
        }
        return sample;
    }

    private Matrix product(Matrix left, Matrix right) {
        Matrix out = new Matrix(left.rows(), right.columns());
        arithmetic.multiplyAdd(left.values(), left.columns(), 1, right, out);
        return out;
    }

    /**
     * Gram and Schmidt's result through Cholesky's factor of the rows' inner products, which takes only matrix products.
     * Once leaves an error of 2⁻⁵³ / {@link #NEW_ENOUGH}, so twice leaves none that matters.
     */
    private Matrix orthonormal(Matrix vectors) {
        double[] gram = product(vectors, vectors.transpose()).values();
        Matrix mixing = new Matrix(count, count);
        for (int i = 0; i < count; i++) {
            mix(gram, mixing.values(), i);
        }
        return product(mixing, vectors);
    }

    /** Finds the mix of the first vectors that is the i-th axis, given those of the earlier axes. */
    private void mix(double[] gram, double[] mixing, int i) {
        double rest = gram[i * count + i];
        mixing[i * count + i] = 1;
        for (int j = 0; j < i; j++) {
            double along = 0;
            for (int t = 0; t <= j; t++) {
                along += mixing[j * count + t] * gram[i * count + t];
            }
            rest -= along * along;
            for (int t = 0; t <= j; t++) {
                mixing[i * count + t] -= along * mixing[j * count + t];
            }
        }
        double scale = rest > NEW_ENOUGH * gram[i * count + i] && rest > 1e-200 ? 1 / Math.sqrt(rest) : 0;
        for (int t = 0; t <= i; t++) {
            mixing[i * count + t] *= scale;
        }
    }

    /**
     * The float32 error of a row's place on so many axes, as a share of ‖x‖: that of one inner product for each, and as
     * much again for the product with a code.
     */
    double rounding(int axes) {
        return (Math.sqrt(axes) + 1.5) * codes.frame.rounding;
    }

    /** The codes on the first axes, each followed by the length of what those leave of it. */
    public CentredCodes.Runs runs(int axes) {
        double[] rests = new double[codes.size];
        for (int k = 0; k < rests.length; k++) {
            double square = codes.lengths[k] * codes.lengths[k];
            rests[k] = Math.sqrt(Math.max(0, square - squareOn(k, axes)) + 1e-11 * square);
        }
        return codes.runs(places, axes, rests, rounding(axes));
    }

    private double squareOn(int code, int axes) {
        double[] values = places.values();
        double sum = 0;
        for (int a = code * count; a < code * count + axes; a++) {
            sum += values[a] * values[a];
        }
        return sum;
    }
}
