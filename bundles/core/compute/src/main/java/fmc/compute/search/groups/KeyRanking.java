package fmc.compute.search.groups;

import fmc.api.data.Block;
import fmc.compute.search.common.Winners;
import fmc.compute.simd.Arithmetic;
import fmc.compute.stats.BiasedCodebook;
import java.util.Arrays;

/** One block's search over groups of codes. It ranks by keys, which are float32 scores with a code's place in their low bits, and scans in float64 for the rows that the keys leave in doubt. */
public abstract class KeyRanking {
    /** Widens or narrows a bound by more than float32 rounds it. */
    static final float UP = 1 + 0x1p-20f;

    static final float DOWN = 1 - 0x1p-20f;

    public final int[] winners;

    /** Empty unless both are wanted. */
    public final int[] runnersUp;

    final Groups groups;
    final Arithmetic arithmetic;
    final Block block;
    final boolean both;
    final int rows;
    final int mask;
    private final float coarseness;
    private final float rounding;
    private final double[] row;
    private final int[] best = new int[2];
    private final double[] least = new double[2];
    private double[] costs = {};

    KeyRanking(Groups groups, Arithmetic arithmetic, Block block, boolean both) {
        this.groups = groups;
        this.arithmetic = arithmetic;
        this.block = block;
        this.both = both;
        rows = block.rows();
        row = new double[block.width()];
        mask = groups.mask;
        coarseness = 1 + 0x1p-23f * -mask;
        rounding = (float) (2.1 * groups.points.frame.rounding);
        winners = new int[rows];
        runnersUp = new int[both ? rows : 0];
    }

    public final Winners found() {
        return new Winners(winners, runnersUp);
    }

    /** The least that the cost behind a key can be. */
    final float atLeast(int key) {
        return Float.intBitsToFloat(Math.max(0, key & mask));
    }

    /** The most that it can be. It is NaN for a row that float32 cannot rank, and then no comparison holds. */
    final float atMost(int key, float[] slacks, float offset) {
        return (atLeast(key) * coarseness + slacks[key & ~mask] + rounding * offset) * UP;
    }

    /** Settles a row that only two codes can win, or be the two best of. */
    final void compare(int r, int one, int other) {
        block.row(r, row);
        double first = groups.points.targets.orderedCost(row, Math.min(one, other));
        winners[r] = groups.points.targets.orderedCost(row, Math.max(one, other)) < first
                ? Math.max(one, other)
                : Math.min(one, other);
        if (both) {
            runnersUp[r] = one + other - winners[r];
        }
    }

    /** Settles a row in float64, among the groups that may hold its answer. */
    final void scan(int r, int[] possible, int count) {
        block.row(r, row);
        Arrays.fill(best, -1);
        Arrays.fill(least, Double.POSITIVE_INFINITY);
        for (int i = BiasedCodebook.observed(row) > 0 ? 0 : count; i < count; i++) {
            int[] codes = groups.members[possible[i]];
            costs = costs.length == codes.length ? costs : new double[codes.length];
            groups.exact(possible[i]).costs(row, costs, arithmetic);
            keepBest(codes);
        }
        winners[r] = best[0];
        if (both) {
            runnersUp[r] = best[1];
        }
    }

    private void keepBest(int[] codes) {
        double[] all = costs;
        for (int i = 0; i < all.length; i++) {
            if (all[i] <= least[1]) {
                keep(codes[i], all[i]);
            }
        }
    }

    private void keep(int code, double cost) {
        if (cost < least[1] || best[1] < 0 || code < best[1]) {
            boolean wins = cost < least[0] || (cost == least[0] && (best[0] < 0 || code < best[0]));
            best[1] = wins ? best[0] : code;
            least[1] = wins ? least[0] : cost;
            best[0] = wins ? code : best[0];
            least[0] = wins ? cost : least[0];
        }
    }
}
