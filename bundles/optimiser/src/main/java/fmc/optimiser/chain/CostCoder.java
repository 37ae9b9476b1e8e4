package fmc.optimiser.chain;

import fmc.api.chain.WinnerTakeAll;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.compute.Search;
import fmc.compute.Simd;
import fmc.compute.Targets;
import fmc.optimiser.measure.Measure;
import fmc.optimiser.measure.Once;
import fmc.optimiser.measure.SquaredMeasure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Encodes by cost, through the winner search wherever the stages' structure allows it. */
final class CostCoder implements Coder {
    /** The most numbers in the concatenated means of all tuples. */
    private static final double MOST_SEARCHED = 1 << 25;

    private final Chooser chooser;
    private final List<Limb> limbs;
    private final List<Measure> measures;
    private final View joined;
    private final Supplier<Optional<Search>> search;

    CostCoder(Chooser chooser, List<Limb> limbs, List<Measure> measures, Dataset data) {
        this.chooser = chooser;
        this.limbs = limbs;
        this.measures = measures;
        joined = View.of(
                limbs.stream()
                        .flatMap(limb -> limb.view().columns().stream())
                        .mapToInt(c -> c)
                        .toArray(),
                data.width());
        search = new Once<>(() -> groupSearch(data));
    }

    /** Under the squared error, [45] is one biased search over the branches' means side by side. */
    private Optional<Search> groupSearch(Dataset data) {
        Link link = chooser.link();
        if (link == null
                || link.tuples.count() > Link.MOST_TUPLES
                || (double) link.grouping().outputs() * joined.columns().size() > MOST_SEARCHED) {
            return Optional.empty();
        }
        List<Targets> parts = new ArrayList<>();
        for (Measure measure : measures) {
            if (!(measure instanceof SquaredMeasure squared)) {
                return Optional.empty();
            }
            parts.add(link.marginal(parts.size()).moments(squared.targets(true), data.runner()));
        }
        Targets targets = Targets.beside(parts);
        return Optional.of(new Search(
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
    public Odds odds(Block block, int row) {
        return chooser.odds(costs(block, row));
    }

    /** Scoring asks for a block's codes several times. The plain search remembers its own answer. */
    @Override
    public int[][] codes(Block block) {
        if (isHard() && chooser.link() == null && measures.get(0) instanceof SquaredMeasure) {
            return choose(block);
        }
        return block.cachedFor(this, CostCoder.class, int[][].class, () -> choose(block))
                .clone();
    }

    private int[][] choose(Block block) {
        if (!isHard()) {
            return Coder.super.codes(block);
        }
        Link link = chooser.link();
        if (link == null) {
            int[][] codes = new int[limbs.size()][];
            Arrays.setAll(
                    codes,
                    b -> measures.get(b)
                            .winners(
                                    limbs.get(b).view().of(block),
                                    chooser.encoder().seesKernel()));
            return codes;
        }
        int[] groups =
                search.get().map(found -> found.winners(joined.of(block))).orElse(null);
        return Coder.byBranch(
                block,
                r -> groups != null && groups[r] >= 0
                        ? link.pick(groups[r], () -> chooser.filled(costs(block, r)))
                        : chooser.best(costs(block, r), Link.MOST_TUPLES));
    }

    private double[][] costs(Block block, int r) {
        double[][] costs = new double[limbs.size()][];
        for (int b = 0; b < costs.length; b++) {
            double[] row = limbs.get(b).view().of(block).row(r);
            costs[b] = Targets.observed(row) == 0
                    ? new double[0]
                    : measures.get(b).costs(row, chooser.encoder().seesKernel());
        }
        return costs;
    }
}
