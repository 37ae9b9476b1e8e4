package fmc.optimiser;

import fmc.api.InputException;
import fmc.api.Seeds;
import fmc.api.chain.LayerCoupling;
import fmc.api.data.Dataset;
import fmc.api.train.State;
import fmc.api.train.Trainer;
import fmc.api.train.Training;
import fmc.optimiser.chain.CompiledPipeline;
import fmc.optimiser.chain.LayerInputs;
import java.util.Objects;

/** Fits a layer to the branches below it. */
final class LayerTraining {
    private LayerTraining() {}

    /** Trains the pipeline's layer, if it has one, on the codes that the branches now give. */
    static State fit(Trainer trainer, Training training, State state, boolean train, long seed) {
        if (!(training.pipeline().at(1).coupling() instanceof LayerCoupling coupling)) {
            return state;
        }
        CompiledPipeline lower = new CompiledPipeline(
                training.pipeline().at(1), state, training.data().columns());
        double[] histogram = LayerInputs.histogram(lower, training.data());
        Training above = new Training(
                progress -> ((LayerCoupling) Objects.requireNonNull(
                                training.pipeline().at(progress).coupling()))
                        .pipeline(),
                new Batch(train ? coupling.epochs() : 0, 0, 1, false),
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
    static State refit(CompiledPipeline lower, Dataset data, long seed) {
        LayerInputs layer = lower.layer().orElse(null);
        if (layer == null) {
            return lower.state();
        }
        double[] histogram = LayerInputs.histogram(lower, data);
        Dataset rows = layer.rows(histogram, data.runner());
        CompiledPipeline higher = layer.higher(lower.state());
        CompiledPipeline moved = new CompiledPipeline(
                higher.pipeline(), higher.centroids(rows, seed).state(), rows.columns());
        return LayerInputs.store(lower.state(), histogram, refit(moved, rows, seed));
    }
}
