package fmc.optimiser.encoding;

import fmc.api.Matrix;
import fmc.api.data.Dataset;
import fmc.api.train.State;
import fmc.compute.stats.WeightsAndGaps;
import fmc.optimiser.costs.FoldedDistortion;
import fmc.optimiser.pipeline.CompiledBranch;
import fmc.optimiser.pipeline.CompiledPipeline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A table's blocks: groups of codes that every row finds equally costly, and that are therefore interchangeable.
 *
 * @param count the blocks that any row uses
 * @param overlap the share of the weight that rows send outside their own likeliest block
 * @param ofCode each code's block, or −1 if no row uses it
 */
record TiedCodes(int count, double overlap, int[] ofCode) {
    /** Costs that differ by less than this share of the largest are equal. */
    private static final double ALIKE = 1e-3;

    static TiedCodes of(CompiledPipeline compiled, Dataset data) {
        Matrix table = CompiledPipeline.learned(compiled.state(), State.TABLE);
        CompiledBranch branch = compiled.branches().get(0);
        FoldedDistortion folding = FoldedDistortion.of(
                compiled.pipeline().error(), branch.columns().of(data), branch.kernels(), table);
        return of(table, folding.gradient(), data);
    }

    private static TiedCodes of(Matrix table, Matrix costs, Dataset data) {
        double[][] used = table.transpose().toRows();
        double[][] profiles = costs.transpose().toRows();
        int[] live = IntStream.range(0, used.length)
                .filter(k -> Arrays.stream(used[k]).anyMatch(p -> p > 1e-9))
                .toArray();
        double alike = ALIKE
                * Arrays.stream(live)
                        .mapToObj(k -> profiles[k])
                        .flatMapToDouble(Arrays::stream)
                        .map(Math::abs)
                        .max()
                        .orElse(0);
        List<double[]> leaders = new ArrayList<>();
        List<double[]> shares = new ArrayList<>();
        int[] ofCode = new int[used.length];
        Arrays.fill(ofCode, -1);
        for (int k : live) {
            int block = IntStream.range(0, leaders.size())
                    .filter(i -> IntStream.range(0, table.rows())
                            .allMatch(x -> Math.abs(leaders.get(i)[x] - profiles[k][x]) <= alike))
                    .findFirst()
                    .orElse(leaders.size());
            if (block == leaders.size()) {
                leaders.add(profiles[k]);
                shares.add(new double[table.rows()]);
            }
            ofCode[k] = block;
            double[] share = shares.get(block);
            Arrays.setAll(share, x -> share[x] + used[k][x]);
        }
        double outside = IntStream.range(0, table.rows())
                .mapToDouble(x -> data.weight(x)
                        * Math.max(
                                0,
                                1
                                        - shares.stream()
                                                .mapToDouble(share -> share[x])
                                                .max()
                                                .orElse(1)))
                .sum();
        return new TiedCodes(leaders.size(), outside / WeightsAndGaps.of(data).weight(), ofCode);
    }
}
