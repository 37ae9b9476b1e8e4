package fmc.optimiser.chain;

import fmc.api.chain.Tuples;
import fmc.api.data.Block;
import fmc.api.data.Pass;
import fmc.compute.Targets;
import fmc.optimiser.measure.Measure;
import fmc.optimiser.measure.Tally;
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
record Sweep(
        Coder coder,
        List<Limb> limbs,
        Map<Integer, Supplier<Tally>> wanted,
        @Nullable Link link,
        @Nullable Tuples tuples)
        implements Pass<Sweep.Totals> {
    /** A tally per branch, and the sum of the rows' free energies. */
    static final class Totals implements Serializable {
        private static final long serialVersionUID = 1;
        final transient Map<Integer, Tally> tallies = new TreeMap<>();
        final Map<Integer, Object> numbers = new TreeMap<>();
        double freeEnergy;

        List<Tally> inOrder() {
            return List.copyOf(tallies.values());
        }
    }

    /** A tally for every branch. */
    static Map<Integer, Supplier<Tally>> every(List<Measure> measures) {
        Map<Integer, Supplier<Tally>> wanted = new TreeMap<>();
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
                        * limbs.stream()
                                .mapToInt(limb -> limb.chain().inputs())
                                .max()
                                .orElseThrow();
    }

    @Override
    public void add(Totals totals, Block block) {
        List<Block> parts = limbs.stream().map(limb -> limb.view().of(block)).toList();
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
                        .map(r -> index(Coder.tuple(codes, r)))
                        .toArray();
        totals.tallies.forEach((b, tally) -> tally.add(parts.get(b), joint != null ? joint : codes[b]));
    }

    private int index(int[] tuple) {
        return tuples != null && Coder.complete(tuple) ? tuples.index(tuple) : -1;
    }

    private static void addCoupled(Totals totals, Link link, int[][] codes, List<Block> parts) {
        Block first = parts.get(0);
        for (int r = 0; r < first.rows(); r++) {
            double[][] rows = rows(parts, r);
            long index = first.first() + r;
            double weight = first.weight(r);
            Link.scatterThrough(link, Coder.tuple(codes, r), (b, code, probability) -> {
                Tally tally = totals.tallies.get(b);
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
            Odds odds = coder.odds(block, r);
            totals.freeEnergy += weight * odds.freeEnergy();
            BiConsumer<Integer, double[]> give = (b, shares) -> {
                Tally tally = totals.tallies.get(b);
                if (tally != null && rows[b].length > 0) {
                    tally.add(rows[b], index, shares, weight);
                }
            };
            if (tuples == null) {
                odds.share(link, give);
            } else if (odds.complete()) {
                double[] joint = odds.tuple();
                IntStream.range(0, rows.length).forEach(b -> give.accept(b, joint));
            }
        }
    }

    /** Each branch's part of a row; empty where it has nothing. */
    private static double[][] rows(List<Block> parts, int r) {
        double[][] rows = new double[parts.size()][];
        for (int b = 0; b < rows.length; b++) {
            double[] row = parts.get(b).row(r);
            rows[b] = Targets.observed(row) == 0 ? new double[0] : row;
        }
        return rows;
    }

    @Override
    public void merge(Totals earlier, Totals later) {
        earlier.freeEnergy += later.freeEnergy;
        earlier.tallies.forEach((b, tally) -> tally.merge(Objects.requireNonNull(later.numbers.get(b))));
    }
}
