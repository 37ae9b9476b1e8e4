package fmc.optimiser.costs;

import fmc.api.Matrix;
import fmc.api.data.Block;
import java.io.Serializable;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * What one branch's codes have been given in an epoch, from which its distortion and its centroids follow. The sums of
 * different blocks add.
 */
public abstract class EpochSums {
    /** Less weight than this has lost its digits to underflow, and counts as none. */
    public static final double LEAST_WEIGHT = 1e-290;

    /** Gives a code some weight of a row, which has this index in the data. */
    public abstract void add(double[] row, long index, int code, double weight);

    /** Gives each row to its code, if it has one. */
    public void add(Block block, int[] codes) {
        double[] row = new double[block.width()];
        for (int r = 0; r < codes.length; r++) {
            if (codes[r] >= 0 && block.weight(r) > 0) {
                add(block.row(r, row), block.first() + r, codes[r], block.weight(r));
            }
        }
    }

    /** Shares a row among all codes. */
    public void add(double[] row, long index, double[] shares, double weight) {
        for (int k = 0; k < shares.length; k++) {
            if (shares[k] * weight > 0) {
                add(row, index, k, shares[k] * weight);
            }
        }
    }

    /** The bare numbers, without their {@link CodeCosts}, so that they are portable. They change as rows are added. */
    public abstract Object numbers();

    /** Adds the {@link #numbers} of later rows, which were summed under the same costs. */
    public abstract void merge(Object later);

    /** Each code's weight. */
    public abstract double[] masses();

    /**
     * Twice the mean error between a row and the reference vector that it is received as, 2 E d(x, w_j). Luttrell
     * (1994), equation 26.
     */
    public abstract double distortion();

    /** Each reference vector's centroid, or its old value if it receives no weight. No rows may be added after this. Luttrell (1994), equation 27. */
    public abstract Matrix centroids();

    /** The centroids once the cells have been given better codes for the kernels, where the error allows that. */
    public Matrix reassigned() {
        return centroids();
    }

    /**
     * The folded distortion, which is the mean error d(x, x′) of a round trip, if it is defined. Luttrell (1994),
     * equation 24.
     *
     * @param again passes over the same rows with the same codes, and adds them to other sums
     */
    public abstract Optional<Estimate> folded(Function<OtherSums, EpochSums> again, long seed);

    /** Makes empty sums of another kind from the costs that these were made from. */
    public interface OtherSums extends Serializable {
        Supplier<EpochSums> of(CodeCosts codeCosts);
    }

    /** A value, with its standard error if it was sampled and 0 if it is exact. */
    public record Estimate(double value, double standardError) {
        public Estimate plus(Estimate other) {
            return new Estimate(value + other.value, Math.hypot(standardError, other.standardError));
        }
    }
}
