package fmc.optimiser;

import fmc.api.InputException;
import fmc.api.Seeds;
import fmc.api.chain.LayerCoupling;
import fmc.api.chain.Tuples;
import fmc.api.data.Dataset;
import fmc.api.data.Recipe;
import fmc.api.train.State;
import fmc.api.train.Trainer;
import fmc.api.train.Training;
import fmc.optimiser.chain.StandardChain;
import fmc.optimiser.epoch.PipelineOnData;
import fmc.optimiser.pipeline.LayerInputs;
import java.util.Arrays;

/** Trains a higher layer on the codes of the branches below it. Luttrell (1994), section 1.4. */
final class LayerTraining {
    private LayerTraining() {}

    /** Trains the pipeline's layer, if it has one, on the codes that the branches now give. */
    static State fit(Trainer trainer, Training training, State state, boolean train, long seed) {
        LayerCoupling coupling = training.pipeline().at(1).layer().orElse(null);
        if (coupling == null) {
            return state;
        }
        StandardChain lower = new StandardChain(
                training.pipeline().at(1), state, training.data().columns());
        double[] histogram = histogram(lower, training.data());
        Training above = new Training(
                progress ->
                        training.pipeline().at(progress).layer().orElseThrow().pipeline(),
                new Batch(train ? coupling.epochs() : 0, 0, 1, false, 0, null),
                lower.layer().orElseThrow().rows(histogram, training.data().runner()),
                Seeds.derive(seed, "layer", 0),
                (branch, vectors, names) -> vectors);
        return LayerInputs.store(
                state,
                histogram,
                InputException.under("pipeline.coupling", () -> trainer.train(above, null, progress -> {}))
                        .state());
    }

    /** Gives each layer, from the bottom up, the current histogram and one more epoch on it. */
    static State refit(StandardChain lower, Dataset data, long seed) {
        LayerInputs layer = lower.layer().orElse(null);
        if (layer == null) {
            return lower.state();
        }
        double[] histogram = histogram(lower, data);
        Dataset rows = layer.rows(histogram, data.runner());
        StandardChain higher = StandardChain.ofLayer(layer, lower.state());
        StandardChain moved = new StandardChain(
                higher.pipeline(), higher.centroids(rows, seed).state(), rows.columns());
        return LayerInputs.store(lower.state(), histogram, refit(moved, rows, seed));
    }

    /** The share of the rows' weight that goes to each tuple of a chain's codes. */
    private static double[] histogram(StandardChain lower, Dataset data) {
        Tuples tuples = lower.compiled().tuples();
        Recipe<PipelineOnData> recipe = lower.onData(data);
        double[] masses = data.sum(
                (int) tuples.count(),
                (sums, block) -> recipe.make().list(tuples, block, (row, tuple, weight) -> sums[tuple] += weight));
        double total = Arrays.stream(masses).sum();
        if (total == 0) {
            throw new InputException(
                    "pipeline.coupling",
                    "no row has a value in every branch, so the layer has nothing to learn from; change the branches' columns");
        }
        return Arrays.stream(masses).map(mass -> mass / total).toArray();
    }
}
