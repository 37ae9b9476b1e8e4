package fmc.optimiser.encoding;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.compute.search.WinnerSearch;
import fmc.compute.simd.Simd;
import fmc.compute.stats.BiasedCodebook;
import fmc.compute.stats.BlockCache;
import fmc.optimiser.costs.CodeCosts;
import fmc.optimiser.costs.Lazy;
import fmc.optimiser.costs.SquaredCosts;
import fmc.optimiser.pipeline.BranchColumns;
import fmc.optimiser.pipeline.CompiledBranch;
import fmc.optimiser.pipeline.CompiledCoupling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Encodes rows by what each code would cost them. It finds best-matching codes with the fast {@link WinnerSearch}
 * wherever the stages' structure allows, and otherwise prices every code.
 */
final class CostBlockEncoder implements BlockEncoder {
    /** The most numbers in the concatenated means of all tuples. */
    private static final double MOST_SEARCHED = 1 << 25;

    /** Up to this many tuples are searched in float32 sooner than their branches' codes are priced in float64. */
    private static final int FEW_TUPLES = 2048;

    private final CodeChooser chooser;
    private final List<CompiledBranch> branches;
    private final List<CodeCosts> branchCosts;
    private final BranchColumns joined;
    private final Supplier<Optional<WinnerSearch>> search;
    private final BlockCache<int[][]> chosen = new BlockCache<>();

    CostBlockEncoder(CodeChooser chooser, List<CompiledBranch> branches, List<CodeCosts> branchCosts, Dataset data) {
        this.chooser = chooser;
        this.branches = branches;
        this.branchCosts = branchCosts;
        joined = BranchColumns.of(
                branches.stream()
                        .flatMap(branch -> branch.columns().indices().stream())
                        .mapToInt(c -> c)
                        .toArray(),
                data.width());
        search = new Lazy<>(() -> groupSearch(data));
    }

    /**
     * Under the squared error, the best tuple comes from one biased search over the branches' means side by side.
     * Luttrell (1994), equation 45.
     */
    private Optional<WinnerSearch> groupSearch(Dataset data) {
        CompiledCoupling coupling = chooser.coupling();
        if (coupling == null
                || coupling.tuples.count() > (coupling.choosesByBranch() ? FEW_TUPLES : CompiledCoupling.MOST_TUPLES)
                || (double) coupling.grouping().outputs() * joined.indices().size() > MOST_SEARCHED) {
            return Optional.empty();
        }
        List<BiasedCodebook> parts = new ArrayList<>();
        for (CodeCosts codeCosts : branchCosts) {
            if (!(codeCosts instanceof SquaredCosts squared)) {
                return Optional.empty();
            }
            parts.add(coupling.marginal(parts.size()).moments(squared.targets(true), data.runner()));
        }
        BiasedCodebook targets = BiasedCodebook.beside(parts);
        return Optional.of(new WinnerSearch(
                targets,
                joined.of(data),
                Simd.forWork((double) data.rows() * targets.means().values().length)));
    }

    @Override
    public boolean isHard() {
        return chooser.isWinnerTakeAll();
    }

    @Override
    public Posterior posterior(Block block, int row) {
        return chooser.posterior(costs(block, row));
    }

    /** Scoring asks for a block's codes several times. The plain search remembers its own answer. */
    @Override
    public int[][] codes(Block block) {
        if (isHard() && chooser.coupling() == null && branchCosts.get(0) instanceof SquaredCosts) {
            return choose(block);
        }
        return chosen.get(block, this::choose).clone();
    }

    @Override
    public Optional<WinnerSearch> onlySearch() {
        return isHard() && chooser.coupling() == null && branchCosts.get(0) instanceof SquaredCosts squared
                ? Optional.of(squared.search(chooser.encoder().seesKernel()))
                : Optional.empty();
    }

    private int[][] choose(Block block) {
        if (!isHard()) {
            return BlockEncoder.super.codes(block);
        }
        CompiledCoupling coupling = chooser.coupling();
        if (coupling == null) {
            int[][] codes = new int[branches.size()][];
            Arrays.setAll(
                    codes,
                    b -> branchCosts
                            .get(b)
                            .winners(
                                    branches.get(b).columns().of(block),
                                    chooser.encoder().seesKernel()));
            return codes;
        }
        int[] groups =
                search.get().map(found -> found.winners(joined.of(block))).orElse(null);
        return BlockEncoder.byBranch(
                block,
                r -> groups != null && groups[r] >= 0
                        ? coupling.pick(groups[r], () -> chooser.filled(costs(block, r)))
                        : chooser.best(costs(block, r), CompiledCoupling.MOST_TUPLES));
    }

    private double[][] costs(Block block, int r) {
        double[][] costs = new double[branches.size()][];
        for (int b = 0; b < costs.length; b++) {
            costs[b] = branchCosts
                    .get(b)
                    .costs(
                            branches.get(b).columns().of(block),
                            r,
                            chooser.encoder().seesKernel());
        }
        return costs;
    }
}
