package fmc.compute.search;

import fmc.api.data.Block;
import fmc.compute.simd.Arithmetic;
import fmc.compute.stats.BiasedCodebook;

/**
 * The biased winner search: argmin ‖x − m_k‖² + v_k, the lowest code on a tie. It skips groups of codes that provably
 * lose, ranks the rest by float32 lower bounds, and lets float64 settle any doubt, so the winner is that of a float64
 * search.
 */
public final class WinnerSearch {
    final BiasedCodebook targets;
    final Planner.Plan plan;
    private final Arithmetic arithmetic;
    private final Object identity = new Object();

    /**
     * @param sample any one block of the rows, the same from epoch to epoch
     * @param rows how many there are in all
     */
    public WinnerSearch(BiasedCodebook targets, Block sample, long rows, Arithmetic arithmetic) {
        this.targets = targets;
        this.arithmetic = arithmetic;
        checkWidth(sample);
        plan = Planner.plan(targets, sample, rows, arithmetic);
    }

    private void checkWidth(Block block) {
        if (block.width() != targets.width()) {
            throw new IllegalArgumentException("rows of " + block.width() + " against a " + targets.means());
        }
    }

    /** Each row's cheapest code; −1 for a row with nothing in it. */
    public int[] winners(Block block) {
        return found(block, false).first();
    }

    /** Each row's cheapest code, then each row's next cheapest; −1 where there is none. */
    public int[][] twoBest(Block block) {
        Found found = found(block, true);
        return new int[][] {found.first(), found.second()};
    }

    private record Found(Object search, int[] first, int[] second) {}

    /** A block remembers its last answer, with a bias and without, since metrics ask for each several times. */
    private Found found(Block block, boolean both) {
        checkWidth(block);
        Found[] last = block.memo(Found[].class, () -> new Found[2]);
        int slot = targets.isBiased() ? 1 : 0;
        synchronized (last) {
            Found found = last[slot];
            if (found == null || found.search() != identity || (both && found.second().length == 0)) {
                Ranking ranking = plan.tiled()
                        ? new TileRanking(plan.groups(), arithmetic, block, both)
                        : new GroupRanking(plan.groups(), arithmetic, block, both, plan.keeps());
                found = new Found(identity, ranking.winners, ranking.runnersUp);
                last[slot] = found;
            }
            return found;
        }
    }
}
