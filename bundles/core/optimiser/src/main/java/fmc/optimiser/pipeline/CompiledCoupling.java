package fmc.optimiser.pipeline;

import fmc.api.chain.Tuples;
import fmc.api.chain.WinnerTakeAll;
import fmc.compute.channel.TransitionOperator;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A coupling as operators on tuples of codes, a code from each branch. Training needs only its marginals, from a tuple
 * to each branch's code after the coupling. Tuples that it treats alike form a group, and the encoder searches the
 * groups. Luttrell (1994), equations 32 to 46.
 */
public abstract class CompiledCoupling {
    /** The most tuples that are ever listed. */
    public static final int MOST_TUPLES = 1 << 20;

    public final Tuples tuples;

    CompiledCoupling(Tuples tuples) {
        this.tuples = tuples;
    }

    /** Takes one branch's share of a row. */
    @FunctionalInterface
    public interface Shares {
        void add(int branch, int code, double probability);
    }

    /** Lists each branch's codes after the coupling; repeats add. */
    public abstract void scatter(int[] codes, Shares shares);

    /** The same through a coupling that may be absent. A tuple that lacks a code goes through unchanged. */
    public static void scatterThrough(@Nullable CompiledCoupling coupling, int[] tuple, Shares shares) {
        if (coupling != null && isComplete(tuple)) {
            coupling.scatter(tuple, shares);
            return;
        }
        for (int b = 0; b < tuple.length; b++) {
            if (tuple[b] >= 0) {
                shares.add(b, tuple[b], 1);
            }
        }
    }

    /** Whether every branch has a code. */
    public static boolean isComplete(int[] tuple) {
        for (int code : tuple) {
            if (code < 0) {
                return false;
            }
        }
        return true;
    }

    public abstract int[] draw(int[] codes, RandomGenerator random);

    /** From a tuple to a tuple. Like all that follows, it needs few enough tuples. */
    abstract TransitionOperator joint();

    /** From a tuple to its group. */
    public abstract TransitionOperator grouping();

    /** From a group to one branch's code. */
    public abstract TransitionOperator marginal(int branch);

    /** Whether {@link #best} takes time in proportion to the codes, however many tuples they make. */
    public boolean choosesByBranch() {
        return false;
    }

    /** A group's best tuple, given each branch's uncoupled costs. */
    public abstract int[] pick(int group, Supplier<double[][]> costs);

    /**
     * The tuple with the least expected cost, or a local best if there are more than this many. Luttrell (1994),
     * equation 45.
     */
    public int[] best(double[][] costs, int mostTuples) {
        return pick(WinnerTakeAll.winner(groupCosts(costs)), () -> costs);
    }

    public final double[] groupCosts(double[][] costs) {
        double[] total = marginal(0).expect(costs[0]);
        for (int b = 1; b < costs.length; b++) {
            double[] part = marginal(b).expect(costs[b]);
            Arrays.setAll(total, g -> total[g] + part[g]);
        }
        return total;
    }

    /** From a tuple to one of its codes. */
    public static TransitionOperator projection(Tuples tuples, int branch) {
        int stride = (int) new Tuples(Arrays.copyOfRange(tuples.sizes(), branch + 1, tuples.sizes().length)).count();
        int size = tuples.sizes()[branch];
        return TransitionOperator.mapping((int) tuples.count(), size, tuple -> tuple / stride % size);
    }
}
