package fmc.optimiser.metrics;

import fmc.api.chain.Lattice;
import fmc.api.data.Block;
import fmc.api.data.Pass;
import fmc.optimiser.encoding.BeamEncoder;
import fmc.optimiser.encoding.BlockEncoder;
import fmc.optimiser.encoding.Posterior;
import fmc.optimiser.epoch.PipelineOnData;
import fmc.optimiser.pipeline.CompiledBranch;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * The weighted sums behind the quantisation error, the topographic error and the use of each code. They add across
 * blocks.
 */
final class MetricSums implements Serializable {
    private static final long serialVersionUID = 1;
    double weight;
    double squaredDistanceSum;
    double distanceSum;

    /** For residual levels, whose errors do not add: that to expect after the kernels. */
    double expectedErrorSum;

    /**
     * By branch: the weight with a code, the part whose two best-matching units are not adjacent, and Σ (1 − max
     * P(k|x)).
     */
    final double[] coded;

    final double[] notAdjacent;
    final double[] softness;

    /** By branch and code: P(k), and the weight for which k is the likeliest code. */
    final double[][] masses;

    final double[][] wins;

    private MetricSums(List<CompiledBranch> branches) {
        coded = new double[branches.size()];
        notAdjacent = new double[branches.size()];
        softness = new double[branches.size()];
        masses = branches.stream()
                .map(branch -> new double[branch.kernels().inputs()])
                .toArray(double[][]::new);
        wins = branches.stream()
                .map(branch -> new double[branch.kernels().inputs()])
                .toArray(double[][]::new);
    }

    static boolean hasNeighbours(Lattice lattice) {
        return !lattice.coordinates().isEmpty() && lattice.size() > 1;
    }

    static Pass<MetricSums> pass(List<CompiledBranch> branches, PipelineOnData onData) {
        List<Adjacency> neighbours = branches.stream()
                .map(branch -> new Adjacency(branch.receiver()))
                .toList();
        return new Pass<>() {
            @Override
            public MetricSums empty() {
                return new MetricSums(branches);
            }

            @Override
            public void add(MetricSums sums, Block block) {
                sums.addDistances(branches, onData, neighbours, block);
                sums.addCodes(onData.blockEncoder(), block);
                if (onData.blockEncoder() instanceof BeamEncoder beam) {
                    sums.expectedErrorSum += beam.expectedError(block);
                }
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
            List<CompiledBranch> branches, PipelineOnData onData, List<Adjacency> neighbours, Block block) {
        // The search for the two best comes first, since it also gives the best.
        for (int b = 0; b < branches.size(); b++) {
            if (hasNeighbours(branches.get(b).receiver())) {
                int[][] best = onData.squared().get(b).nearest().twoBest(onData.seenBy(b, block));
                for (int r = 0; r < block.rows(); r++) {
                    if (best[0][r] >= 0) {
                        coded[b] += block.weight(r);
                        notAdjacent[b] += neighbours.get(b).test(best[0][r], best[1][r]) ? 0 : block.weight(r);
                    }
                }
            }
        }
        double[] distances = new double[block.rows()];
        int[][] nearest = onData.nearest(block, distances);
        for (int r = 0; r < distances.length; r++) {
            weight += PipelineOnData.hasAny(nearest, r) ? block.weight(r) : 0;
            squaredDistanceSum += block.weight(r) * distances[r];
            distanceSum += block.weight(r) * Math.sqrt(distances[r]);
        }
    }

    private void addCodes(BlockEncoder blockEncoder, Block block) {
        int[][] codes = blockEncoder.isHard()
                ? blockEncoder.codes(block)
                : BlockEncoder.byBranch(block, r -> addPosterior(blockEncoder.posterior(block, r), block.weight(r)));
        for (int b = 0; b < codes.length; b++) {
            for (int r = 0; r < block.rows(); r++) {
                if (codes[b][r] >= 0) {
                    wins[b][codes[b][r]] += block.weight(r);
                    masses[b][codes[b][r]] += blockEncoder.isHard() ? block.weight(r) : 0;
                }
            }
        }
    }

    private int[] addPosterior(Posterior posterior, double share) {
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
        squaredDistanceSum += later.squaredDistanceSum;
        distanceSum += later.distanceSum;
        expectedErrorSum += later.expectedErrorSum;
        for (int b = 0; b < masses.length; b++) {
            coded[b] += later.coded[b];
            notAdjacent[b] += later.notAdjacent[b];
            softness[b] += later.softness[b];
            for (int k = 0; k < masses[b].length; k++) {
                masses[b][k] += later.masses[b][k];
                wins[b][k] += later.wins[b][k];
            }
        }
    }
}
