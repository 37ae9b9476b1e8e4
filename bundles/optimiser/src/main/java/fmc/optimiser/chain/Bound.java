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
import fmc.optimiser.measure.Measure;
import fmc.optimiser.measure.SquaredMeasure;
import java.util.ArrayList;
import java.util.List;

/**
 * A network at work on one data set.
 *
 * @param parts each branch's columns
 * @param squared each branch under the squared distance, whatever its error, for nearest reference vectors
 */
record Bound(Dataset data, List<Dataset> parts, List<Measure> measures, List<SquaredMeasure> squared, Coder coder) {
    static Bound of(Network network, Dataset data) {
        List<Limb> limbs = network.limbs();
        List<Dataset> parts = limbs.stream().map(limb -> limb.view().of(data)).toList();
        List<Measure> measures = new ArrayList<>();
        List<SquaredMeasure> squared = new ArrayList<>();
        for (int b = 0; b < limbs.size(); b++) {
            Matrix codebook = network.state().codebooks().get(b);
            Measure measure =
                    Measure.of(network.pipeline().error(), limbs.get(b).chain(), codebook, parts.get(b));
            measures.add(measure);
            squared.add(
                    measure instanceof SquaredMeasure same
                            ? same
                            : new SquaredMeasure(limbs.get(b).chain(), codebook, parts.get(b)));
        }
        return new Bound(data, parts, measures, squared, coder(network, measures, data));
    }

    private static Coder coder(Network network, List<Measure> measures, Dataset data) {
        Limb first = network.limbs().get(0);
        if (network.pipeline().encoder() instanceof ParametricEncoder encoder) {
            Perceptron perceptron = Perceptron.of(encoder, network.state());
            return (block, r) -> Odds.single(perceptron.probabilities(
                    perceptron.standardised(first.view().of(block).row(r)),
                    first.chain().inputs()));
        }
        if (network.pipeline().encoder() instanceof TableEncoder) {
            Matrix table = Network.learned(network.state(), State.TABLE);
            return (block, r) -> Odds.single(table.row((int) block.first() + r));
        }
        return new CostCoder(network.chooser(), network.limbs(), measures, data);
    }

    /** The coder of one presentation of the rows. */
    Coder presenting(Encoder encoder, long seed) {
        return encoder instanceof CostEncoder costs && costs.draws() ? coder.drawing(seed) : coder;
    }

    /** A block's codes, with each row's nearest reference vectors and its distance from them. */
    Encoded encoded(List<Limb> limbs, Block block, int[][] codes) {
        int[][] own = new int[limbs.size()][];
        int[][] nearest = new int[limbs.size()][];
        double[] distances = new double[block.rows()];
        boolean[] coded = new boolean[block.rows()];
        for (int b = 0; b < nearest.length; b++) {
            Block part = limbs.get(b).view().of(block);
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
                double[] shares = coder.odds(block, r).tuple();
                for (int tuple = 0; tuple < shares.length; tuple++) {
                    terms.add(block.first() + r, tuple, block.weight(r) * shares[tuple]);
                }
            } else if (Coder.complete(Coder.tuple(codes, r))) {
                terms.add(block.first() + r, tuples.index(Coder.tuple(codes, r)), block.weight(r));
            }
        }
    }
}
