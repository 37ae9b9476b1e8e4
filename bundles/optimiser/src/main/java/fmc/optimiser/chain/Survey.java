package fmc.optimiser.chain;

import fmc.api.chain.Lattice;
import fmc.api.data.Block;
import fmc.api.data.Pass;
import fmc.compute.Search;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;

/** Weighted sums, over some rows, of their nearest reference vectors and their codes. */
final class Survey implements Serializable {
    private static final long serialVersionUID = 1;
    double weight;
    double squared;
    double plain;

    /** By branch: the weight with a code, the part whose two nearest are not adjacent, and Σ (1 − max P(k|x)). */
    final double[] coded;

    final double[] torn;
    final double[] softness;

    /** By branch and code: P(k), and the weight for which k is the likeliest code. */
    final double[][] masses;

    final double[][] wins;

    private Survey(List<Limb> limbs) {
        coded = new double[limbs.size()];
        torn = new double[limbs.size()];
        softness = new double[limbs.size()];
        masses = limbs.stream().map(limb -> new double[limb.chain().inputs()]).toArray(double[][]::new);
        wins = limbs.stream().map(limb -> new double[limb.chain().inputs()]).toArray(double[][]::new);
    }

    static boolean hasNeighbours(Lattice lattice) {
        return !lattice.coordinates().isEmpty() && lattice.size() > 1;
    }

    static Pass<Survey> pass(List<Limb> limbs, Bound on) {
        List<Adjacency> neighbours =
                limbs.stream().map(limb -> new Adjacency(limb.receiver())).toList();
        return new Pass<>() {
            @Override
            public Survey empty() {
                return new Survey(limbs);
            }

            @Override
            public void add(Survey survey, Block block) {
                survey.addDistances(limbs, on, neighbours, block);
                survey.addCodes(on.coder(), block);
            }

            @Override
            public void merge(Survey earlier, Survey later) {
                earlier.merge(later);
            }
        };
    }

    /** Remembers recent answers of a lattice, which is asked about the same few pairs for every row. */
    private static final class Adjacency {
        private final Lattice lattice;
        private final AtomicLongArray known = new AtomicLongArray(1 << 14);

        Adjacency(Lattice lattice) {
            this.lattice = lattice;
        }

        boolean test(int a, int b) {
            long pair = ((long) a << 31 | b) + 1;
            int slot = (int) ((pair * 0x9E3779B97F4A7C15L) >>> 50);
            long entry = known.getOpaque(slot);
            if (entry >>> 1 != pair) {
                entry = pair << 1 | (lattice.adjacent(a, b) ? 1 : 0);
                known.setOpaque(slot, entry);
            }
            return (entry & 1) == 1;
        }
    }

    private void addDistances(List<Limb> limbs, Bound on, List<Adjacency> neighbours, Block block) {
        double[] distances = new double[block.rows()];
        boolean[] any = new boolean[block.rows()];
        for (int b = 0; b < limbs.size(); b++) {
            Block part = limbs.get(b).view().of(block);
            Search search = on.squared().get(b).nearest();
            int[][] best =
                    hasNeighbours(limbs.get(b).receiver()) ? search.twoBest(part) : new int[][] {search.winners(part)};
            on.squared().get(b).targets(false).addCosts(part, best[0], distances);
            for (int r = 0; r < distances.length; r++) {
                if (best[0][r] >= 0) {
                    any[r] = true;
                    coded[b] += block.weight(r);
                    torn[b] += best.length == 1 || neighbours.get(b).test(best[0][r], best[1][r]) ? 0 : block.weight(r);
                }
            }
        }
        for (int r = 0; r < distances.length; r++) {
            weight += any[r] ? block.weight(r) : 0;
            squared += block.weight(r) * distances[r];
            plain += block.weight(r) * Math.sqrt(distances[r]);
        }
    }

    private void addCodes(Coder coder, Block block) {
        int[][] codes = coder.isHard()
                ? coder.codes(block)
                : Coder.byBranch(block, r -> addOdds(coder.odds(block, r), block.weight(r)));
        for (int b = 0; b < codes.length; b++) {
            for (int r = 0; r < block.rows(); r++) {
                if (codes[b][r] >= 0) {
                    wins[b][codes[b][r]] += block.weight(r);
                    masses[b][codes[b][r]] += coder.isHard() ? block.weight(r) : 0;
                }
            }
        }
    }

    private int[] addOdds(Odds odds, double share) {
        for (int b = 0; b < masses.length; b++) {
            double[] probabilities = odds.branch(b);
            for (int k = 0; k < probabilities.length; k++) {
                masses[b][k] += share * probabilities[k];
            }
            softness[b] += probabilities.length == 0 ? 0 : share * (1 - probabilities[Odds.greatest(probabilities)]);
        }
        return odds.likeliest();
    }

    private void merge(Survey later) {
        weight += later.weight;
        squared += later.squared;
        plain += later.plain;
        for (int b = 0; b < masses.length; b++) {
            coded[b] += later.coded[b];
            torn[b] += later.torn[b];
            softness[b] += later.softness[b];
            for (int k = 0; k < masses[b].length; k++) {
                masses[b][k] += later.masses[b][k];
                wins[b][k] += later.wins[b][k];
            }
        }
    }
}
