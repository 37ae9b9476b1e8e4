package fmc.optimiser.pipeline;

import fmc.api.Matrix;
import fmc.api.chain.Channel;
import fmc.api.chain.Tuples;
import fmc.api.chain.WinnerTakeAll;
import fmc.compute.channel.TransitionOperator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A higher layer as a coupling: a tuple of codes goes up to the layer's code z, and Bayes' theorem returns from z to a
 * tuple, in proportion to the rows that use each. The tuples that share a z form a group.
 */
final class CompiledLayerCoupling extends CompiledCoupling {
    /** Every tuple is given this share of the weight, so that the way back is defined from a z that no row uses. */
    private static final double FLOOR = 1e-12;

    private final int[] groups;
    private final TransitionOperator grouping;
    private final int[][][] members;

    /** From a group to a tuple. */
    private final TransitionOperator back;

    /** By branch, with a row per group. */
    private final List<Matrix> marginals = new ArrayList<>();

    private final List<TransitionOperator> chains = new ArrayList<>();

    /** For each tuple, {@code codes} has its higher code and {@code histogram} its share of the rows. */
    CompiledLayerCoupling(Tuples tuples, int[] codes, double[] histogram) {
        super(tuples);
        int count = (int) tuples.count();

        int[] used = Arrays.stream(codes).distinct().sorted().toArray();
        groups = Arrays.stream(codes).map(z -> Arrays.binarySearch(used, z)).toArray();
        grouping = TransitionOperator.mapping(count, used.length, tuple -> groups[tuple]);
        Map<Integer, List<Integer>> byGroup =
                IntStream.range(0, count).boxed().collect(Collectors.groupingBy(tuple -> groups[tuple]));
        members = IntStream.range(0, used.length)
                .mapToObj(g -> byGroup.getOrDefault(g, List.of()).stream()
                        .map(tuples::codes)
                        .toArray(int[][]::new))
                .toArray(int[][][]::new);
        double[] prior =
                Arrays.stream(histogram).map(share -> share + FLOOR / count).toArray();
        back = grouping.inverse(prior).store();
        List<TransitionOperator> projections = IntStream.range(0, tuples.sizes().length)
                .mapToObj(b -> projection(tuples, b).store())
                .toList();
        projections.forEach(projection -> marginals.add(new Matrix(used.length, projection.outputs())));
        for (int g = 0; g < used.length; g++) {
            double[] returned = back.row(g);
            for (int b = 0; b < marginals.size(); b++) {
                marginals.get(b).setRow(g, projections.get(b).push(returned));
            }
        }
        marginals.forEach(marginal -> chains.add(TransitionOperator.of(marginal.rows(), List.of(Channel.of(marginal)))
                .store()));
    }

    @Override
    public void scatter(int[] codes, Shares shares) {
        int group = groups[tuples.index(codes)];
        for (int b = 0; b < codes.length; b++) {
            Matrix marginal = marginals.get(b);
            for (int k = 0; k < marginal.columns(); k++) {
                shares.add(b, k, marginal.get(group, k));
            }
        }
    }

    @Override
    public int[] draw(int[] codes, RandomGenerator random) {
        return tuples.codes(back.draw(groups[tuples.index(codes)], random));
    }

    @Override
    TransitionOperator joint() {
        return grouping.then(back);
    }

    @Override
    public TransitionOperator grouping() {
        return grouping;
    }

    @Override
    public TransitionOperator marginal(int branch) {
        return chains.get(branch);
    }

    @Override
    public int[] pick(int group, Supplier<double[][]> costs) {
        double[][] own = costs.get();
        double[] sums = new double[members[group].length];
        for (int i = 0; i < sums.length; i++) {
            for (int b = 0; b < own.length; b++) {
                sums[i] += own[b][members[group][i][b]];
            }
        }
        return members[group][WinnerTakeAll.winner(sums)].clone();
    }
}
