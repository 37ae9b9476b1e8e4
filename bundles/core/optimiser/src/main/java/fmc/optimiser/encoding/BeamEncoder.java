package fmc.optimiser.encoding;

import fmc.api.Matrix;
import fmc.api.chain.Tuples;
import fmc.api.data.Block;
import fmc.api.data.Runner;
import fmc.api.train.CheapestCodes;
import fmc.compute.beam.BeamSearch;
import fmc.compute.beam.Levels;
import fmc.compute.stats.BiasedCodebook;
import fmc.compute.stats.BlockCache;
import fmc.compute.stats.WeightsAndGaps;
import fmc.optimiser.pipeline.CompiledPipeline;
import fmc.optimiser.pipeline.ResidualSearches;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Encodes rows with the levels of a residual quantiser. Scoring asks for a block's codes several times, so it remembers them. */
public final class BeamEncoder implements BlockEncoder {
    private final ResidualSearches searches;
    private final Tuples tuples;
    private final BeamSearch search;
    private final BlockCache<BeamSearch.Ranked> chosen = new BlockCache<>();
    private final BlockCache<BeamSearch.Ranked> nearest = new BlockCache<>();

    BeamEncoder(CompiledPipeline compiled, ResidualSearches searches, Runner runner) {
        this.searches = searches;
        tuples = compiled.tuples();
        search = searches.of(compiled.pipeline().encodesThroughKernels());
        search.prepare(runner);
    }

    @Override
    public boolean isHard() {
        return true;
    }

    @Override
    public Posterior posterior(Block block, int row) {
        int[] codes = BlockEncoder.tuple(codes(block), row);
        double[][] parts = new double[codes.length][];
        Arrays.setAll(
                parts,
                b -> IntStream.range(0, codes[b] < 0 ? 0 : tuples.sizes()[b])
                        .mapToDouble(k -> k == codes[b] ? 1 : 0)
                        .toArray());
        return new Posterior(tuples, parts, false, 0);
    }

    @Override
    public int[][] codes(Block block) {
        return chosen(block).codes()[0].clone();
    }

    private BeamSearch.Ranked chosen(Block block) {
        return chosen.get(block, rows -> search.cheapest(rows, 1));
    }

    /** The reference vectors whose sum is nearest to each row, by level and then by row. */
    public int[][] nearest(Block block) {
        return nearestSums(block).codes()[0].clone();
    }

    private BeamSearch.Ranked nearestSums(Block block) {
        BeamSearch plain = searches.of(false);
        return plain.equals(search) ? chosen(block) : nearest.get(block, rows -> plain.cheapest(rows, 1));
    }

    /** Each row's squared distance from that sum, scaled up for missing values; 0 for a row with none. */
    public double[] squaredDistances(Block block) {
        double[] distances = nearestSums(block).costs()[0].clone();
        for (int r = 0; r < distances.length && WeightsAndGaps.of(block).gaps(); r++) {
            int observed = BiasedCodebook.observed(block.row(r));
            distances[r] = observed == 0 ? 0 : distances[r] * block.width() / observed;
        }
        return distances;
    }

    /** What the nearest reference vectors of the earlier levels leave of each row for this one. */
    public Block leftFor(int level, Block block) {
        Levels levels = searches.of(false).levels();
        int[][] codes = nearest(block);
        Matrix left = Matrix.byRow(block.rows(), r -> {
            double[] row = block.row(r);
            for (int earlier = 0; earlier < level && codes[0][r] >= 0; earlier++) {
                levels.subtract(earlier, codes[earlier][r], row, false);
            }
            return row;
        });
        return block.withValues(block.width(), left.values());
    }

    /** The weighted sum of the errors to expect after the kernels. */
    public double expectedError(Block block) {
        BeamSearch noisy = searches.of(true);
        BeamSearch.Ranked found = chosen(block);
        boolean gaps = WeightsAndGaps.of(block).gaps();
        double sum = 0;
        for (int r = 0; r < block.rows(); r++) {
            if (found.codes()[0][0][r] >= 0) {
                sum += block.weight(r)
                        * (noisy.equals(search)
                                ? found.costs()[0][r]
                                : noisy.levels().cost(block.row(r), BlockEncoder.tuple(found.codes()[0], r), 0, gaps));
            }
        }
        return sum;
    }

    /** Each row's cheapest tuples, among those that the beam reaches. */
    public CheapestCodes cheapest(Block block, int count) {
        BeamSearch.Ranked ranked = search.cheapest(block, count);
        return new CheapestCodes(
                IntStream.range(0, tuples.sizes().length).toArray(), ranked.codes(), ranked.costs(), new double[0][]);
    }
}
