package fmc.optimiser.epoch;

import fmc.api.chain.Tuples;
import fmc.api.data.Block;
import fmc.api.data.Pass;
import fmc.compute.stats.BiasedCodebook;
import fmc.optimiser.costs.CodeCosts;
import fmc.optimiser.costs.EpochSums;
import fmc.optimiser.encoding.BlockEncoder;
import fmc.optimiser.encoding.Posterior;
import fmc.optimiser.pipeline.CompiledBranch;
import fmc.optimiser.pipeline.CompiledCoupling;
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
 * The pass over the rows that batch epochs and metrics share: it encodes each block, and adds its rows to each branch's
 * {@link EpochSums}.
 *
 * @param wanted the branches to sum, each with what makes its empty sums
 * @param coupling what codes pass through before they are summed, or null
 * @param tuples if not null, all sums are by whole tuples of codes, numbered so, and not by a branch's own codes
 */
public record EpochPass(
        BlockEncoder blockEncoder,
        List<CompiledBranch> branches,
        Map<Integer, Supplier<EpochSums>> wanted,
        @Nullable CompiledCoupling coupling,
        @Nullable Tuples tuples)
        implements Pass<EpochPass.Totals> {
    /** Each branch's sums, and the sum of the rows' free energies. */
    public static final class Totals implements Serializable {
        private static final long serialVersionUID = 1;
        final transient Map<Integer, EpochSums> byBranch = new TreeMap<>();
        final Map<Integer, Object> numbers = new TreeMap<>();
        double freeEnergy;

        public List<EpochSums> inOrder() {
            return List.copyOf(byBranch.values());
        }
    }

    /** Asks for the sums of every branch. */
    public static Map<Integer, Supplier<EpochSums>> everyBranch(List<CodeCosts> branchCosts) {
        Map<Integer, Supplier<EpochSums>> wanted = new TreeMap<>();
        branchCosts.forEach(codeCosts -> wanted.put(wanted.size(), codeCosts::emptySums));
        return wanted;
    }

    @Override
    public Totals empty() {
        Totals totals = new Totals();
        wanted.forEach((b, sums) -> totals.byBranch.put(b, sums.get()));
        totals.byBranch.forEach((b, sums) -> totals.numbers.put(b, sums.numbers()));
        return totals;
    }

    @Override
    public long grain() {
        return tuples != null
                ? Long.MAX_VALUE
                : 16L
                        * branches.stream()
                                .mapToInt(branch -> branch.kernels().inputs())
                                .max()
                                .orElseThrow();
    }

    @Override
    public void add(Totals totals, Block block) {
        List<Block> parts =
                branches.stream().map(branch -> branch.columns().of(block)).toList();
        if (!blockEncoder.isHard()) {
            addSoft(totals, block, parts);
            return;
        }
        int[][] codes = blockEncoder.codes(block);
        if (coupling != null) {
            addCoupled(totals, coupling, codes, parts);
            return;
        }
        int[] joint = tuples == null
                ? null
                : IntStream.range(0, block.rows())
                        .map(r -> index(BlockEncoder.tuple(codes, r)))
                        .toArray();
        totals.byBranch.forEach((b, sums) -> sums.add(parts.get(b), joint != null ? joint : codes[b]));
    }

    private int index(int[] tuple) {
        return tuples != null && CompiledCoupling.isComplete(tuple) ? tuples.index(tuple) : -1;
    }

    private static void addCoupled(Totals totals, CompiledCoupling coupling, int[][] codes, List<Block> parts) {
        Block first = parts.get(0);
        for (int r = 0; r < first.rows(); r++) {
            double[][] rows = rows(parts, r);
            long index = first.first() + r;
            double weight = first.weight(r);
            CompiledCoupling.scatterThrough(coupling, BlockEncoder.tuple(codes, r), (b, code, probability) -> {
                EpochSums sums = totals.byBranch.get(b);
                if (sums != null && weight * probability > 0 && rows[b].length > 0) {
                    sums.add(rows[b], index, code, weight * probability);
                }
            });
        }
    }

    private void addSoft(Totals totals, Block block, List<Block> parts) {
        for (int r = 0; r < block.rows(); r++) {
            double[][] rows = rows(parts, r);
            long index = block.first() + r;
            double weight = block.weight(r);
            Posterior posterior = blockEncoder.posterior(block, r);
            totals.freeEnergy += weight * posterior.freeEnergy();
            BiConsumer<Integer, double[]> give = (b, shares) -> {
                EpochSums sums = totals.byBranch.get(b);
                if (sums != null && rows[b].length > 0) {
                    sums.add(rows[b], index, shares, weight);
                }
            };
            if (tuples == null) {
                posterior.share(coupling, give);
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
        earlier.byBranch.forEach((b, sums) -> sums.merge(Objects.requireNonNull(later.numbers.get(b))));
    }
}
