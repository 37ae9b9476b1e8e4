package fmc.optimiser.chain;

import fmc.api.chain.Lattice;
import fmc.api.data.Block;
import fmc.api.data.Pass;
import fmc.compute.search.WinnerSearch;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;

/** Weighted sums, over some rows, of their nearest reference vectors and their codes. */
final class MetricSums implements Serializable {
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

    private MetricSums(List<CompiledBranch> compiledBranches) {
        coded = new double[compiledBranches.size()];
        torn = new double[compiledBranches.size()];
        softness = new double[compiledBranches.size()];
        masses = compiledBranches.stream()
                .map(compiledBranch -> new double[compiledBranch.chain().inputs()])
                .toArray(double[][]::new);
        wins = compiledBranches.stream()
                .map(compiledBranch -> new double[compiledBranch.chain().inputs()])
                .toArray(double[][]::new);
    }

    static boolean hasNeighbours(Lattice lattice) {
        return !lattice.coordinates().isEmpty() && lattice.size() > 1;
    }

    static Pass<MetricSums> pass(List<CompiledBranch> compiledBranches, PipelineOnData on) {
        List<Adjacency> neighbours = compiledBranches.stream()
                .map(compiledBranch -> new Adjacency(compiledBranch.receiver()))
                .toList();
        return new Pass<>() {
            @Override
            public MetricSums empty() {
                return new MetricSums(compiledBranches);
            }

            @Override
            public void add(MetricSums survey, Block block) {
                survey.addDistances(compiledBranches, on, neighbours, block);
                survey.addCodes(on.coder(), block);
            }

            @Override
            public void merge(MetricSums earlier, MetricSums later) {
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

    private void addDistances(
            List<CompiledBranch> compiledBranches, PipelineOnData on, List<Adjacency> neighbours, Block block) {
        double[] distances = new double[block.rows()];
        boolean[] any = new boolean[block.rows()];
        for (int b = 0; b < compiledBranches.size(); b++) {
            Block part = compiledBranches.get(b).view().of(block);
            WinnerSearch search = on.squared().get(b).nearest();
            int[][] best = hasNeighbours(compiledBranches.get(b).receiver())
                    ? search.twoBest(part)
                    : new int[][] {search.winners(part)};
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

    private void addCodes(BlockEncoder coder, Block block) {
        int[][] codes = coder.isHard()
                ? coder.codes(block)
                : BlockEncoder.byBranch(block, r -> addOdds(coder.posterior(block, r), block.weight(r)));
        for (int b = 0; b < codes.length; b++) {
            for (int r = 0; r < block.rows(); r++) {
                if (codes[b][r] >= 0) {
                    wins[b][codes[b][r]] += block.weight(r);
                    masses[b][codes[b][r]] += coder.isHard() ? block.weight(r) : 0;
                }
            }
        }
    }

    private int[] addOdds(Posterior posterior, double share) {
        for (int b = 0; b < masses.length; b++) {
            double[] probabilities = posterior.branch(b);
            for (int k = 0; k < probabilities.length; k++) {
                masses[b][k] += share * probabilities[k];
            }
            softness[b] +=
                    probabilities.length == 0 ? 0 : share * (1 - probabilities[Posterior.greatest(probabilities)]);
        }
        return posterior.likeliest();
    }

    private void merge(MetricSums later) {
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
