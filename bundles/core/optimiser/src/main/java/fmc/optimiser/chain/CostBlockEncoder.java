package fmc.optimiser.chain;

import fmc.api.chain.WinnerTakeAll;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.compute.search.WinnerSearch;
import fmc.compute.simd.Simd;
import fmc.compute.stats.BiasedCodebook;
import fmc.compute.stats.BlockCache;
import fmc.optimiser.costs.CodeCosts;
import fmc.optimiser.costs.Lazy;
import fmc.optimiser.costs.SquaredCosts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Encodes by cost, through the winner search wherever the stages' structure allows it. */
final class CostBlockEncoder implements BlockEncoder {
    /** The most numbers in the concatenated means of all tuples. */
    private static final double MOST_SEARCHED = 1 << 25;

    private final CodeChooser chooser;
    private final List<CompiledBranch> compiledBranches;
    private final List<CodeCosts> measures;
    private final BranchColumns joined;
    private final Supplier<Optional<WinnerSearch>> search;
    private final BlockCache<int[][]> chosen = new BlockCache<>();

    CostBlockEncoder(
            CodeChooser chooser, List<CompiledBranch> compiledBranches, List<CodeCosts> measures, Dataset data) {
        this.chooser = chooser;
        this.compiledBranches = compiledBranches;
        this.measures = measures;
        joined = BranchColumns.of(
                compiledBranches.stream()
                        .flatMap(compiledBranch -> compiledBranch.view().columns().stream())
                        .mapToInt(c -> c)
                        .toArray(),
                data.width());
        search = new Lazy<>(() -> groupSearch(data));
    }

    /** Under the squared error, [45] is one biased search over the branches' means side by side. */
    private Optional<WinnerSearch> groupSearch(Dataset data) {
        CompiledCoupling link = chooser.link();
        if (link == null
                || link.tuples.count() > CompiledCoupling.MOST_TUPLES
                || (double) link.grouping().outputs() * joined.columns().size() > MOST_SEARCHED) {
            return Optional.empty();
        }
        List<BiasedCodebook> parts = new ArrayList<>();
        for (CodeCosts measure : measures) {
            if (!(measure instanceof SquaredCosts squared)) {
                return Optional.empty();
            }
            parts.add(link.marginal(parts.size()).moments(squared.targets(true), data.runner()));
        }
        BiasedCodebook targets = BiasedCodebook.beside(parts);
        return Optional.of(new WinnerSearch(
                targets,
                joined.of(data.store().sample()),
                data.rows(),
                Simd.forWork((double) data.rows() * targets.means().values().length)));
    }

    @Override
    public boolean isHard() {
        return chooser.encoder() instanceof WinnerTakeAll;
    }

    @Override
    public Posterior posterior(Block block, int row) {
        return chooser.posterior(costs(block, row));
    }

    /** Scoring asks for a block's codes several times. The plain search remembers its own answer. */
    @Override
    public int[][] codes(Block block) {
        if (isHard() && chooser.link() == null && measures.get(0) instanceof SquaredCosts) {
            return choose(block);
        }
        return chosen.get(block, this::choose).clone();
    }

    private int[][] choose(Block block) {
        if (!isHard()) {
            return BlockEncoder.super.codes(block);
        }
        CompiledCoupling link = chooser.link();
        if (link == null) {
            int[][] codes = new int[compiledBranches.size()][];
            Arrays.setAll(
                    codes,
                    b -> measures.get(b)
                            .winners(
                                    compiledBranches.get(b).view().of(block),
                                    chooser.encoder().seesKernel()));
            return codes;
        }
        int[] groups =
                search.get().map(found -> found.winners(joined.of(block))).orElse(null);
        return BlockEncoder.byBranch(
                block,
                r -> groups != null && groups[r] >= 0
                        ? link.pick(groups[r], () -> chooser.filled(costs(block, r)))
                        : chooser.best(costs(block, r), CompiledCoupling.MOST_TUPLES));
    }

    private double[][] costs(Block block, int r) {
        double[][] costs = new double[compiledBranches.size()][];
        for (int b = 0; b < costs.length; b++) {
            double[] row = compiledBranches.get(b).view().of(block).row(r);
            costs[b] = BiasedCodebook.observed(row) == 0
                    ? new double[0]
                    : measures.get(b).costs(row, chooser.encoder().seesKernel());
        }
        return costs;
    }
}
