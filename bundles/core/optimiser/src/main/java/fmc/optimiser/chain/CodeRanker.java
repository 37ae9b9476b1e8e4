package fmc.optimiser.chain;

import fmc.api.InputException;
import fmc.api.chain.Pipeline;
import fmc.api.data.Block;
import fmc.api.train.CheapestCodes;
import fmc.optimiser.encoding.Posterior;
import fmc.optimiser.epoch.PipelineOnData;
import fmc.optimiser.pipeline.CompiledBranch;
import fmc.optimiser.pipeline.CompiledCoupling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lists each row's cheapest codes, by the costs that the encoder sees. An encoder that does not go by cost gets those
 * through the kernels, which it was trained to lower. Ties go to the lower code, as in the winner search.
 */
final class CodeRanker {
    private final List<CompiledBranch> branches;
    private final PipelineOnData onData;
    private final boolean throughKernels;
    private final boolean soft;

    /** The coupling that the encoder looks through, or null if each branch chooses alone. */
    private final @Nullable CompiledCoupling coupling;

    CodeRanker(PipelineOnData onData) {
        this.onData = onData;
        branches = onData.compiled().branches();
        Pipeline pipeline = onData.compiled().pipeline();
        throughKernels = !pipeline.encodesByCost() || pipeline.encodesThroughKernels();
        soft = !onData.blockEncoder().isHard();
        coupling = throughKernels ? onData.compiled().trainingCoupling() : null;
        if (coupling != null && coupling.tuples.count() > CompiledCoupling.MOST_TUPLES) {
            throw new InputException(
                    "pipeline.coupling",
                    "makes a code's cost depend on the other branches' codes, and there are over "
                            + CompiledCoupling.MOST_TUPLES + " tuples of them to rank; encode without --top");
        }
    }

    List<CheapestCodes> cheapest(Block block, int count) {
        List<CheapestCodes> results = new ArrayList<>();
        if (coupling != null) {
            int ranks = (int) Math.min(count, coupling.tuples.count());
            results.add(blank(IntStream.range(0, branches.size()).toArray(), ranks, block.rows()));
        } else {
            for (int b = 0; b < branches.size(); b++) {
                results.add(blank(new int[] {b}, Math.min(count, size(b)), block.rows()));
            }
        }
        for (int r = 0; r < block.rows(); r++) {
            double[][] costs = costs(block, r);
            if (Arrays.stream(costs).allMatch(own -> own.length == 0)) {
                continue;
            }
            Posterior posterior = soft ? onData.blockEncoder().posterior(block, r) : null;
            if (coupling != null) {
                rankTuples(coupling, costs, posterior, results.get(0), r);
            } else {
                for (int b = 0; b < costs.length; b++) {
                    int[] order =
                            least(costs[b], Integer::compare, results.get(b).costs().length);
                    double[] probabilities = posterior == null ? null : posterior.branch(b);
                    fill(results.get(b), r, order, code -> new int[] {code}, costs[b], probabilities);
                }
            }
        }
        return results;
    }

    /** By branch and code. A branch in which the row has no value has none. */
    private double[][] costs(Block block, int r) {
        double[][] costs = new double[branches.size()][];
        for (int b = 0; b < costs.length; b++) {
            costs[b] =
                    onData.branchCosts().get(b).costs(branches.get(b).columns().of(block), r, throughKernels);
        }
        return costs;
    }

    /** A tuple costs the sum of its branches' expected costs after the coupling: Luttrell (1994), equation 45. */
    private void rankTuples(
            CompiledCoupling through, double[][] costs, @Nullable Posterior posterior, CheapestCodes into, int r) {
        double[][] filled = new double[costs.length][];
        Arrays.setAll(filled, b -> costs[b].length > 0 ? costs[b] : new double[size(b)]);
        double[] total = through.grouping().expect(through.groupCosts(filled));
        // A layer gives all the tuples of a group one cost, and a hard encoder sends the cheapest before the layer.
        Comparator<Integer> ties = Comparator.naturalOrder();
        if (!soft && through.grouping().outputs() < total.length) {
            ties = Comparator.<Integer>comparingDouble(tuple -> sum(filled, through.tuples.codes(tuple)))
                    .thenComparing(ties);
        }
        int[] order = least(total, ties, into.costs().length);
        fill(into, r, order, through.tuples::codes, total, posterior == null ? null : posterior.tuple());
    }

    private static double sum(double[][] costs, int[] codes) {
        double sum = 0;
        for (int b = 0; b < codes.length; b++) {
            sum += costs[b][codes[b]];
        }
        return sum;
    }

    /** The indices of the least costs, in order, by a heap whose head is the dearest so far. */
    private static int[] least(double[] costs, Comparator<Integer> ties, int count) {
        Comparator<Integer> order =
                Comparator.<Integer>comparingDouble(k -> costs[k]).thenComparing(ties);
        PriorityQueue<Integer> kept = new PriorityQueue<>(order.reversed());
        double limit = Double.POSITIVE_INFINITY;
        for (int k = 0; k < costs.length; k++) {
            if (costs[k] <= limit) {
                kept.add(k);
                if (kept.size() > count) {
                    kept.remove();
                    limit = costs[kept.element()];
                }
            }
        }
        return kept.stream().sorted(order).mapToInt(k -> k).toArray();
    }

    private static void fill(
            CheapestCodes into,
            int r,
            int[] order,
            IntFunction<int[]> codesOf,
            double[] costs,
            double @Nullable [] probabilities) {
        for (int rank = 0; rank < order.length; rank++) {
            int[] codes = codesOf.apply(order[rank]);
            for (int b = 0; b < codes.length; b++) {
                into.codes()[rank][b][r] = codes[b];
            }
            into.costs()[rank][r] = costs[order[rank]];
            if (probabilities != null) {
                into.probabilities()[rank][r] = probabilities[order[rank]];
            }
        }
    }

    private CheapestCodes blank(int[] covered, int ranks, int rows) {
        CheapestCodes blank = new CheapestCodes(
                covered,
                new int[ranks][covered.length][rows],
                new double[ranks][rows],
                new double[soft ? ranks : 0][rows]);
        Stream.of(blank.codes()).flatMap(Stream::of).forEach(codes -> Arrays.fill(codes, -1));
        Stream.concat(Stream.of(blank.costs()), Stream.of(blank.probabilities()))
                .forEach(values -> Arrays.fill(values, Double.NaN));
        return blank;
    }

    private int size(int branch) {
        return branches.get(branch).kernels().inputs();
    }
}
