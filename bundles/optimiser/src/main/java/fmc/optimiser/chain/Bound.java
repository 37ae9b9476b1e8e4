package fmc.optimiser.chain;

import fmc.api.Matrix;
import fmc.api.chain.CostEncoder;
import fmc.api.chain.Encoder;
import fmc.api.chain.ParametricEncoder;
import fmc.api.chain.TableEncoder;
import fmc.api.data.Dataset;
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
}
