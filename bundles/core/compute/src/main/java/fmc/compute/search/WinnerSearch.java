package fmc.compute.search;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Residence;
import fmc.compute.search.provider.SearchProvider;
import fmc.compute.search.provider.Winners;
import fmc.compute.simd.Arithmetic;
import fmc.compute.stats.BiasedCodebook;
import fmc.compute.stats.RunningSums;
import java.util.List;
import java.util.Optional;

/**
 * Finds each row's best-matching code in one codebook: argmin ‖x − m_k‖² + v_k, the lowest code on a tie. A {@link SearchProvider}
 * rules codes out by proven bounds, and {@link Winners} settles any doubt in float64. So the winner is always that of a float64
 * search over every code.
 */
public final class WinnerSearch {
    private final BiasedCodebook targets;
    private final Answers answers;

    /** A search of a data set. It builds on earlier ones if the rows have been lent a {@link SearchSession}. */
    public WinnerSearch(BiasedCodebook targets, Dataset data, Arithmetic arithmetic) {
        this(
                checked(targets, data.width()),
                data.lent(SearchSession.class)
                        .map(session -> session.provider(data, targets.isBiased()))
                        .orElseGet(() -> SearchSession.open(data, bytes -> false)),
                data.store().residence() == Residence.MEMORY ? data.blocks() : List.of(),
                arithmetic);
    }

    /** A search of about so many rows, which are like those of a sample. It stands alone. */
    public WinnerSearch(BiasedCodebook targets, Block sample, long rows, Arithmetic arithmetic) {
        this(
                checked(targets, sample.width()),
                new SearchPlanner(ProbeRows.of(sample), rows, false, bytes -> false),
                List.of(),
                arithmetic);
    }

    private WinnerSearch(BiasedCodebook targets, SearchProvider provider, List<Block> blocks, Arithmetic arithmetic) {
        this.targets = targets;
        DistinctCodes codes = DistinctCodes.of(targets);
        answers = new Answers(codes, provider.plan(codes.targets(), arithmetic), arithmetic, blocks);
    }

    private static BiasedCodebook checked(BiasedCodebook targets, int width) {
        if (width != targets.width()) {
            throw new IllegalArgumentException("rows of " + width + " against a " + targets.means());
        }
        return targets;
    }

    /** Each row's cheapest code; −1 for a row with nothing in it. The array is shared. */
    public int[] winners(Block block) {
        checked(targets, block.width());
        return answers.of(block, false).first();
    }

    /** The totals of all rows by their cheapest codes, if the provider can make them where it holds the rows. */
    public Optional<RunningSums.Totals> totals(RunningSums sums) {
        return answers.totals(sums.exponents(), targets.size());
    }

    /** Each row's cheapest code, then each row's next cheapest; −1 where there is none. */
    public int[][] twoBest(Block block) {
        checked(targets, block.width());
        Answers.Answer answer = answers.of(block, true);
        return new int[][] {answer.first(), answer.second()};
    }
}
