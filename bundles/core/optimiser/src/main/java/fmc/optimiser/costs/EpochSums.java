package fmc.optimiser.costs;

import fmc.api.Matrix;
import fmc.api.data.Block;
import java.io.Serializable;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** One branch's statistics of an epoch: what each code has been given. They add across blocks. */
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

    /** What it has added up, without its measure, so that it is portable. It goes on changing with the tally. */
    public abstract Object numbers();

    /** Adds the numbers of a tally of later rows, made by a like measure. */
    public abstract void merge(Object later);

    /** Each code's weight. */
    public abstract double[] masses();

    /** 2 E d(x, w_j) [26]. */
    public abstract double distortion();

    /** Each reference vector's centroid [27]; one that receives no weight keeps its value. */
    public abstract Matrix centroids();

    /** The centroids once the cells have been given better codes for the chain, where the error allows that. */
    public Matrix reassigned() {
        return centroids();
    }

    /**
     * E d(x, x′) over round trips [24], if it is defined.
     *
     * @param again tallies the same shares of the same rows into other tallies
     */
    public abstract Optional<Estimate> folded(Function<Recount, EpochSums> again, long seed);

    /** Makes other tallies from this one's measure. */
    public interface Recount extends Serializable {
        Supplier<EpochSums> of(CodeCosts measure);
    }

    /** A value, with its standard error if it was sampled and 0 if it is exact. */
    public record Estimate(double value, double standardError) {
        public Estimate plus(Estimate other) {
            return new Estimate(value + other.value, Math.hypot(standardError, other.standardError));
        }
    }
}
