package fmc.compute.search;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Residence;
import fmc.compute.search.common.Winners;
import fmc.compute.simd.Arithmetic;
import fmc.compute.stats.BiasedCodebook;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * Finds each row's best-matching code in one codebook: argmin ‖x − m_k‖² + v_k, the lowest code on a tie. It rules codes
 * out by proven bounds, ranks the rest in float32, and lets float64 settle any doubt. So the winner is always that of a
 * float64 search over every code. {@link SearchPlanner} chooses the bounds.
 */
public final class WinnerSearch {
    /** Blocks that are not in memory are asked about only while a thread has them in hand. */
    private static final int BLOCKS_IN_HAND = 64;

    private final BiasedCodebook targets;
    private final SearchMethod method;

    /** The last answers, by block, since scoring a model asks for each several times. */
    private final AtomicReferenceArray<Answer> answers;

    private record Answer(WeakReference<Block> block, Winners winners) {}

    /** A search of a data set. It builds on earlier ones if the rows have been lent a {@link SearchSession}. */
    public WinnerSearch(BiasedCodebook targets, Dataset data, Arithmetic arithmetic) {
        this(
                targets,
                data.lent(SearchSession.class)
                        .map(session -> session.planner(data, targets.isBiased()))
                        .orElseGet(() -> new SearchPlanner(ProbeRows.of(data), data.rows(), bytes -> false)),
                data.store().residence() == Residence.MEMORY ? Block.count(data.rows()) : BLOCKS_IN_HAND,
                arithmetic);
    }

    /** A search of about so many rows, which are like those of a sample. It stands alone. */
    public WinnerSearch(BiasedCodebook targets, Block sample, long rows, Arithmetic arithmetic) {
        this(targets, new SearchPlanner(ProbeRows.of(sample), rows, bytes -> false), BLOCKS_IN_HAND, arithmetic);
    }

    private WinnerSearch(BiasedCodebook targets, SearchPlanner planner, int remembered, Arithmetic arithmetic) {
        this.targets = targets;
        checkWidth(planner.probe);
        method = planner.plan(targets, arithmetic);
        answers = new AtomicReferenceArray<>(remembered);
    }

    private void checkWidth(Block block) {
        if (block.width() != targets.width()) {
            throw new IllegalArgumentException("rows of " + block.width() + " against a " + targets.means());
        }
    }

    /** Each row's cheapest code; −1 for a row with nothing in it. The array is shared. */
    public int[] winners(Block block) {
        return search(block, false).first();
    }

    /** Each row's cheapest code, then each row's next cheapest; −1 where there is none. */
    public int[][] twoBest(Block block) {
        Winners winners = search(block, true);
        return new int[][] {winners.first(), winners.second()};
    }

    private Winners search(Block block, boolean both) {
        checkWidth(block);
        int slot = block.index() % answers.length();
        Answer last = answers.get(slot);
        if (last != null && last.block.refersTo(block) && !(both && last.winners.second().length == 0)) {
            return last.winners;
        }
        Winners winners = method.search(block, both);
        answers.set(slot, new Answer(new WeakReference<>(block), winners));
        return winners;
    }
}
