package fmc.compute.search.provider;

import fmc.compute.stats.RunningSums;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** One way to search one codebook. All ways give the winners of a float64 search, and differ only in their time. */
@FunctionalInterface
public interface SearchMethod {
    /** Answers for every row of some blocks. Any thread may call this, but only one at a time with each block. */
    void search(List<Winners> blocks);

    /**
     * How many blocks the method wants at a time. Rows in memory come in stretches of so many, from the first block on. Any other
     * block comes alone.
     *
     * @param both whether each row's second-best code is wanted too
     */
    default int blocksAtOnce(boolean both) {
        return 1;
    }

    /**
     * Searches all the provider's rows and sums them by code, if the method can do that without handing over their winners.
     *
     * @param exponents each value is first rounded to the nearest multiple of 2 to its column's exponent, as {@link RunningSums} does
     */
    default Optional<RunningSums.Totals> totals(int[] exponents) {
        return Optional.empty();
    }

    /** A method that gains nothing from having several blocks. */
    static SearchMethod byBlock(Consumer<Winners> search) {
        return blocks -> blocks.forEach(search);
    }
}
