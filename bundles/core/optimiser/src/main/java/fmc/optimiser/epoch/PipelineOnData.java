package fmc.optimiser.epoch;

import fmc.api.Matrix;
import fmc.api.chain.Tuples;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.train.Encoded;
import fmc.optimiser.costs.CodeCosts;
import fmc.optimiser.costs.SquaredCosts;
import fmc.optimiser.encoding.BeamEncoder;
import fmc.optimiser.encoding.BlockEncoder;
import fmc.optimiser.encoding.EncoderFamily;
import fmc.optimiser.pipeline.CompiledBranch;
import fmc.optimiser.pipeline.CompiledCoupling;
import fmc.optimiser.pipeline.CompiledPipeline;
import java.util.ArrayList;
import java.util.Arrays;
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
        double[] distances = new double[block.rows()];
        int[][] nearest = nearest(block, distances);
        for (int r = 0; r < distances.length; r++) {
            distances[r] = hasAny(nearest, r) ? Math.sqrt(distances[r]) : Double.NaN;
        }
        // The encoder and the search remember the originals.
        return new Encoded(copy(codes), copy(nearest), distances);
    }

    private static int[][] copy(int[][] codes) {
        return Arrays.stream(codes).map(int[]::clone).toArray(int[][]::new);
    }

    /** Whether a row has a code in any branch. */
    public static boolean hasAny(int[][] codes, int row) {
        for (int[] branch : codes) {
            if (branch[row] >= 0) {
                return true;
            }
        }
        return false;
    }

    /** The nearest reference vectors by branch and row. It fills an array of zeros with the squared distances from them. */
    public int[][] nearest(Block block, double[] squaredDistances) {
        if (blockEncoder instanceof BeamEncoder beam) {
            System.arraycopy(beam.squaredDistances(block), 0, squaredDistances, 0, block.rows());
            return beam.nearest(block);
        }
        int[][] nearest = new int[squared.size()][];
        for (int b = 0; b < nearest.length; b++) {
            Block part = seenBy(b, block);
            nearest[b] = squared.get(b).nearest().winners(part);
            squared.get(b).addDistances(part, nearest[b], squaredDistances);
        }
        return nearest;
    }

    /** What a branch quantises of some rows: its columns, or what earlier residual levels leave. */
    public Block seenBy(int branch, Block block) {
        return blockEncoder instanceof BeamEncoder beam
                ? beam.leftFor(branch, block)
                : compiled.branches().get(branch).columns().of(block);
    }

    /** The rows' parts that each add to an error. Residual levels all see the whole row, which counts once. */
    public List<Dataset> distinctParts() {
        return compiled.residual() != null ? List.of(data) : parts;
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
