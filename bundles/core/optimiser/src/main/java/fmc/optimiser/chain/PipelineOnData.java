package fmc.optimiser.chain;

import fmc.api.Matrix;
import fmc.api.chain.CostEncoder;
import fmc.api.chain.Encoder;
import fmc.api.chain.ParametricEncoder;
import fmc.api.chain.TableEncoder;
import fmc.api.chain.Tuples;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.train.Encoded;
import fmc.api.train.State;
import fmc.optimiser.costs.CodeCosts;
import fmc.optimiser.costs.SquaredCosts;
import java.util.ArrayList;
import java.util.List;

/**
 * A network at work on one data set.
 *
 * @param parts each branch's columns
 * @param squared each branch under the squared distance, whatever its error, for nearest reference vectors
 */
record PipelineOnData(
        Dataset data, List<Dataset> parts, List<CodeCosts> measures, List<SquaredCosts> squared, BlockEncoder coder) {
    static PipelineOnData of(CompiledPipeline compiled, Dataset data) {
        List<CompiledBranch> compiledBranches = compiled.compiledBranches();
        List<Dataset> parts = compiledBranches.stream()
                .map(compiledBranch -> compiledBranch.view().of(data))
                .toList();
        List<CodeCosts> measures = new ArrayList<>();
        List<SquaredCosts> squared = new ArrayList<>();
        for (int b = 0; b < compiledBranches.size(); b++) {
            Matrix codebook = compiled.state().codebooks().get(b);
            CodeCosts measure = CodeCosts.of(
                    compiled.pipeline().error(), compiledBranches.get(b).chain(), codebook, parts.get(b));
            measures.add(measure);
            squared.add(
                    measure instanceof SquaredCosts same
                            ? same
                            : new SquaredCosts(compiledBranches.get(b).chain(), codebook, parts.get(b)));
        }
        return new PipelineOnData(data, parts, measures, squared, coder(compiled, measures, data));
    }

    private static BlockEncoder coder(CompiledPipeline compiled, List<CodeCosts> measures, Dataset data) {
        CompiledBranch first = compiled.compiledBranches().get(0);
        if (compiled.pipeline().encoder() instanceof ParametricEncoder encoder) {
            CompiledParametricEncoder perceptron = CompiledParametricEncoder.of(encoder, compiled.state());
            return (block, r) -> Posterior.single(perceptron.probabilities(
                    perceptron.standardised(first.view().of(block).row(r)),
                    first.chain().inputs()));
        }
        if (compiled.pipeline().encoder() instanceof TableEncoder) {
            Matrix table = CompiledPipeline.learned(compiled.state(), State.TABLE);
            return (block, r) -> Posterior.single(table.row((int) block.first() + r));
        }
        return new CostBlockEncoder(compiled.chooser(), compiled.compiledBranches(), measures, data);
    }

    /** The coder of one presentation of the rows. */
    BlockEncoder presenting(Encoder encoder, long seed) {
        return encoder instanceof CostEncoder costs && costs.draws() ? coder.drawing(seed) : coder;
    }

    /** A block's codes, with each row's nearest reference vectors and its distance from them. */
    Encoded encoded(List<CompiledBranch> compiledBranches, Block block, int[][] codes) {
        int[][] own = new int[compiledBranches.size()][];
        int[][] nearest = new int[compiledBranches.size()][];
        double[] distances = new double[block.rows()];
        boolean[] coded = new boolean[block.rows()];
        for (int b = 0; b < nearest.length; b++) {
            Block part = compiledBranches.get(b).view().of(block);
            // The block's cache keeps the originals.
            own[b] = codes[b].clone();
            nearest[b] = squared.get(b).nearest().winners(part).clone();
            squared.get(b).targets(false).addCosts(part, nearest[b], distances);
            for (int r = 0; r < coded.length; r++) {
                coded[r] |= nearest[b][r] >= 0;
            }
        }
        for (int r = 0; r < coded.length; r++) {
            distances[r] = coded[r] ? Math.sqrt(distances[r]) : Double.NaN;
        }
        return new Encoded(own, nearest, distances);
    }

    /** Takes p(x) P(k|x) for a row, by its index in the data, and a tuple of codes. */
    interface Terms {
        void add(long row, int tuple, double weight);
    }

    /** Lists how a block's rows are shared among whole tuples. */
    void list(Tuples tuples, Block block, Terms terms) {
        int[][] codes = coder.isHard() ? coder.codes(block) : null;
        for (int r = 0; r < block.rows(); r++) {
            if (codes == null) {
                double[] shares = coder.posterior(block, r).tuple();
                for (int tuple = 0; tuple < shares.length; tuple++) {
                    terms.add(block.first() + r, tuple, block.weight(r) * shares[tuple]);
                }
            } else if (BlockEncoder.complete(BlockEncoder.tuple(codes, r))) {
                terms.add(block.first() + r, tuples.index(BlockEncoder.tuple(codes, r)), block.weight(r));
            }
        }
    }
}
