package fmc.optimiser.epoch;

import fmc.api.Matrix;
import fmc.api.chain.Tuples;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.train.Encoded;
import fmc.optimiser.costs.CodeCosts;
import fmc.optimiser.costs.SquaredCosts;
import fmc.optimiser.encoding.BlockEncoder;
import fmc.optimiser.encoding.EncoderFamily;
import fmc.optimiser.pipeline.CompiledBranch;
import fmc.optimiser.pipeline.CompiledCoupling;
import fmc.optimiser.pipeline.CompiledPipeline;
import java.util.ArrayList;
import java.util.List;

/**
 * A compiled pipeline bound to one data set: each branch's costs on those rows, and the encoder that chooses from them.
 *
 * @param parts each branch's columns
 * @param squared each branch under the squared distance, whatever its error, for nearest reference vectors
 */
public record PipelineOnData(
        CompiledPipeline compiled,
        EncoderFamily encoderFamily,
        Dataset data,
        List<Dataset> parts,
        List<CodeCosts> branchCosts,
        List<SquaredCosts> squared,
        BlockEncoder blockEncoder) {
    public static PipelineOnData of(CompiledPipeline compiled, EncoderFamily encoderFamily, Dataset data) {
        List<CompiledBranch> branches = compiled.branches();
        List<Dataset> parts =
                branches.stream().map(branch -> branch.columns().of(data)).toList();
        List<CodeCosts> branchCosts = new ArrayList<>();
        List<SquaredCosts> squared = new ArrayList<>();
        for (int b = 0; b < branches.size(); b++) {
            Matrix codebook = compiled.state().codebooks().get(b);
            CodeCosts codeCosts =
                    CodeCosts.of(compiled.pipeline().error(), branches.get(b).kernels(), codebook, parts.get(b));
            branchCosts.add(codeCosts);
            squared.add(
                    codeCosts instanceof SquaredCosts same
                            ? same
                            : new SquaredCosts(branches.get(b).kernels(), codebook, parts.get(b)));
        }
        return new PipelineOnData(
                compiled,
                encoderFamily,
                data,
                parts,
                branchCosts,
                squared,
                encoderFamily.bind(compiled, branchCosts, data));
    }

    /** The encoder for one presentation of the rows: one that draws its codes draws them with this seed. */
    BlockEncoder presenting(long seed) {
        return encoderFamily.draws() ? blockEncoder.drawing(seed) : blockEncoder;
    }

    /** A block's codes, with each row's nearest reference vectors and its distance from them. */
    public Encoded encode(Block block, long seed) {
        int[][] codes = presenting(seed).codes(block);
        List<CompiledBranch> branches = compiled.branches();
        int[][] own = new int[branches.size()][];
        int[][] nearest = new int[branches.size()][];
        double[] distances = new double[block.rows()];
        boolean[] coded = new boolean[block.rows()];
        for (int b = 0; b < nearest.length; b++) {
            Block part = branches.get(b).columns().of(block);
            // The encoder and the search remember the originals.
            own[b] = codes[b].clone();
            nearest[b] = squared.get(b).nearest().winners(part).clone();
            squared.get(b).addDistances(part, nearest[b], distances);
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
    public interface Terms {
        void add(long row, int tuple, double weight);
    }

    /** Lists how a block's rows are shared among whole tuples. */
    public void list(Tuples tuples, Block block, Terms terms) {
        int[][] codes = blockEncoder.isHard() ? blockEncoder.codes(block) : null;
        for (int r = 0; r < block.rows(); r++) {
            if (codes == null) {
                double[] shares = blockEncoder.posterior(block, r).tuple();
                for (int tuple = 0; tuple < shares.length; tuple++) {
                    terms.add(block.first() + r, tuple, block.weight(r) * shares[tuple]);
                }
            } else if (CompiledCoupling.isComplete(BlockEncoder.tuple(codes, r))) {
                terms.add(block.first() + r, tuples.index(BlockEncoder.tuple(codes, r)), block.weight(r));
            }
        }
    }
}
