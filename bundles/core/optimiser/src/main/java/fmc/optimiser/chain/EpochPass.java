package fmc.optimiser.chain;

import fmc.api.chain.Tuples;
import fmc.api.data.Block;
import fmc.api.data.Pass;
import fmc.compute.stats.BiasedCodebook;
import fmc.optimiser.costs.CodeCosts;
import fmc.optimiser.costs.EpochSums;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The one epoch: a block of rows and a codebook in, statistics that add out.
 *
 * @param wanted the branches to tally, and what makes their tallies
 * @param link the coupling that rows pass through on their way to the tallies, or null
 * @param tuples if not null, every tally is over whole tuples of codes, numbered so, and not over its branch's
 */
record EpochPass(
        BlockEncoder coder,
        List<CompiledBranch> compiledBranches,
        Map<Integer, Supplier<EpochSums>> wanted,
        @Nullable CompiledCoupling link,
        @Nullable Tuples tuples)
        implements Pass<EpochPass.Totals> {
    /** A tally per branch, and the sum of the rows' free energies. */
    static final class Totals implements Serializable {
        private static final long serialVersionUID = 1;
        final transient Map<Integer, EpochSums> tallies = new TreeMap<>();
        final Map<Integer, Object> numbers = new TreeMap<>();
        double freeEnergy;

        List<EpochSums> inOrder() {
            return List.copyOf(tallies.values());
        }
    }

    /** A tally for every branch. */
    static Map<Integer, Supplier<EpochSums>> every(List<CodeCosts> measures) {
        Map<Integer, Supplier<EpochSums>> wanted = new TreeMap<>();
        measures.forEach(measure -> wanted.put(wanted.size(), measure::tally));
        return wanted;
    }

    @Override
    public Totals empty() {
        Totals totals = new Totals();
        wanted.forEach((b, tally) -> totals.tallies.put(b, tally.get()));
        totals.tallies.forEach((b, tally) -> totals.numbers.put(b, tally.numbers()));
        return totals;
    }

    @Override
    public long grain() {
        return tuples != null
                ? Long.MAX_VALUE
                : 16L
                        * compiledBranches.stream()
                                .mapToInt(
                                        compiledBranch -> compiledBranch.chain().inputs())
                                .max()
                                .orElseThrow();
    }

    @Override
    public void add(Totals totals, Block block) {
        List<Block> parts = compiledBranches.stream()
                .map(compiledBranch -> compiledBranch.view().of(block))
                .toList();
        if (!coder.isHard()) {
            addSoft(totals, block, parts);
            return;
        }
        int[][] codes = coder.codes(block);
        if (link != null) {
            addCoupled(totals, link, codes, parts);
            return;
        }
        int[] joint = tuples == null
                ? null
                : IntStream.range(0, block.rows())
                        .map(r -> index(BlockEncoder.tuple(codes, r)))
                        .toArray();
        totals.tallies.forEach((b, tally) -> tally.add(parts.get(b), joint != null ? joint : codes[b]));
    }

    private int index(int[] tuple) {
        return tuples != null && BlockEncoder.complete(tuple) ? tuples.index(tuple) : -1;
    }

    private static void addCoupled(Totals totals, CompiledCoupling link, int[][] codes, List<Block> parts) {
        Block first = parts.get(0);
        for (int r = 0; r < first.rows(); r++) {
            double[][] rows = rows(parts, r);
            long index = first.first() + r;
            double weight = first.weight(r);
            CompiledCoupling.scatterThrough(link, BlockEncoder.tuple(codes, r), (b, code, probability) -> {
                EpochSums tally = totals.tallies.get(b);
                if (tally != null && weight * probability > 0 && rows[b].length > 0) {
                    tally.add(rows[b], index, code, weight * probability);
                }
            });
        }
    }

    private void addSoft(Totals totals, Block block, List<Block> parts) {
        for (int r = 0; r < block.rows(); r++) {
            double[][] rows = rows(parts, r);
            long index = block.first() + r;
            double weight = block.weight(r);
            Posterior posterior = coder.posterior(block, r);
            totals.freeEnergy += weight * posterior.freeEnergy();
            BiConsumer<Integer, double[]> give = (b, shares) -> {
                EpochSums tally = totals.tallies.get(b);
                if (tally != null && rows[b].length > 0) {
                    tally.add(rows[b], index, shares, weight);
                }
            };
            if (tuples == null) {
                posterior.share(link, give);
            } else if (posterior.complete()) {
                double[] joint = posterior.tuple();
                IntStream.range(0, rows.length).forEach(b -> give.accept(b, joint));
            }
        }
    }

    /** Each branch's part of a row; empty where it has nothing. */
    private static double[][] rows(List<Block> parts, int r) {
        double[][] rows = new double[parts.size()][];
        for (int b = 0; b < rows.length; b++) {
            double[] row = parts.get(b).row(r);
            rows[b] = BiasedCodebook.observed(row) == 0 ? new double[0] : row;
        }
        return rows;
    }

    @Override
    public void merge(Totals earlier, Totals later) {
        earlier.freeEnergy += later.freeEnergy;
        earlier.tallies.forEach((b, tally) -> tally.merge(Objects.requireNonNull(later.numbers.get(b))));
    }
}
