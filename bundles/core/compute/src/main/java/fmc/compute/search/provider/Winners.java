package fmc.compute.search.provider;

import fmc.api.data.Block;
import fmc.api.data.SparseMatrix;
import fmc.compute.simd.Arithmetic;
import fmc.compute.stats.BiasedCodebook;
import org.jspecify.annotations.Nullable;

/**
 * One block's best-matching codes, as a search finds them; −1 where there is none. A method writes a code itself only if its
 * bounds prove it. Otherwise it hands over the codes that they leave, and this class decides among them in float64.
 */
public final class Winners {
    /** One code on its own costs as much as this many in a scan of all. */
    private static final int ALONE = 6;

    public final Block block;
    public final int[] first;

    /** Each row's next best, or empty if that was not asked for. */
    public final int[] second;

    public final boolean both;

    private final BiasedCodebook targets;
    private final Arithmetic arithmetic;
    private double[] row = {};
    private double[] costs = {};

    public Winners(Block block, BiasedCodebook targets, Arithmetic arithmetic, boolean both) {
        this.block = block;
        this.targets = targets;
        this.arithmetic = arithmetic;
        this.both = both;
        first = new int[block.rows()];
        second = new int[both ? block.rows() : 0];
    }

    /** Gives a row the answer of an equal one. */
    public void copy(int from, int to) {
        first[to] = first[from];
        if (both) {
            second[to] = second[from];
        }
    }

    /** Decides for a row with no gaps among the first codes of a list, which must hold all that could be wanted. */
    public void among(int r, int[] codes, int count) {
        if (count > 2 && count * ALONE > targets.size()) {
            amongAll(r);
            return;
        }
        costs = costs.length >= count ? costs : new double[count];
        targets.orderedCosts(row(r), codes, count, costs);
        pick(r, codes, count);
    }

    /** The same for a row of the block's sparse values. */
    public void among(SparseMatrix rows, int r, int[] codes, int count) {
        costs = costs.length >= count ? costs : new double[count];
        if (count > 1) {
            targets.sparse().costs(rows, r, codes, count, costs);
        }
        pick(r, codes, count);
    }

    /** Decides among all codes, as for a row with gaps or with values beyond float32. */
    public void amongAll(int r) {
        costs = costs.length == targets.size() ? costs : new double[targets.size()];
        targets.costs(row(r), costs, arithmetic);
        pick(r, null, BiasedCodebook.observed(row) > 0 ? costs.length : 0);
    }

    private double[] row(int r) {
        row = row.length == block.width() ? block.row(r, row) : block.row(r);
        return row;
    }

    /** The lower code wins a tie. With no list, a cost's place is its code. */
    private void pick(int r, int @Nullable [] codes, int count) {
        int best = -1;
        int next = -1;
        double least = Double.POSITIVE_INFINITY;
        double nextLeast = Double.POSITIVE_INFINITY;
        for (int i = 0; i < count; i++) {
            double cost = costs[i];
            if (cost > (both ? nextLeast : least)) {
                continue;
            }
            int code = codes == null ? i : codes[i];
            if (best < 0 || cost < least || (cost == least && code < best)) {
                next = best;
                nextLeast = least;
                best = code;
                least = cost;
            } else if (next < 0 || cost < nextLeast || code < next) {
                next = code;
                nextLeast = cost;
            }
        }
        first[r] = best;
        if (both) {
            second[r] = next;
        }
    }
}
