package fmc.optimiser;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Matrix;
import fmc.api.Param;
import fmc.api.Schedule;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.ParametricEncoder;
import fmc.api.chain.Pipeline;
import fmc.api.train.Epoch;
import fmc.api.train.Optimiser;
import fmc.api.train.State;
import fmc.api.train.Step;
import fmc.optimiser.chain.Limb;
import fmc.optimiser.chain.MultiSample;
import fmc.optimiser.chain.Perceptron;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** Adam (Kingma and Ba, 2015) on the exact gradient over all rows. */
@Description(
        "Trains a parametric encoder such as sigmoid, and its codebook, on the multi-sample objective: one step an epoch.")
public record Gradient(
        @Param(value = Settings.EPOCHS, otherwise = "500", min = 0, max = Settings.MOST_EPOCHS)
        int epochs,

        @Param(
                value = "About how far each of the encoder's weights moves in a step",
                otherwise = "{\"from\": 0.2, \"to\": 0.02}",
                above = 0)
        Schedule rate,

        @Param(value = Settings.TOLERANCE, otherwise = "0", min = 0)
        double tolerance,

        @Param(value = Settings.RESTARTS, otherwise = "1", min = 1, max = Settings.MOST_RESTARTS)
        int restarts)
        implements Optimiser {
    private static final String MOMENTS = "optimiser.moments";
    private static final double MOMENTUM = 0.9;
    private static final double MEMORY = 0.99;

    @Override
    public boolean scheduled() {
        return rate.varies();
    }

    @Override
    public Optional<String> objection(Pipeline pipeline) {
        return pipeline.encoder() instanceof ParametricEncoder
                ? Optional.empty()
                : Optional.of(
                        "trains only an encoder with weights; use the encoder \"sigmoid\", or the optimiser \"batch\"");
    }

    @Override
    public Step step(Epoch epoch) {
        Pipeline pipeline = epoch.pipeline().at(epoch.progress());
        Limb limb = Limb.of(pipeline, epoch.data().columns()).get(0);
        State state = epoch.state();
        Perceptron perceptron = Perceptron.of((ParametricEncoder) pipeline.encoder(), state);
        Matrix codebook = state.codebooks().get(0);
        MultiSample sums = MultiSample.of(perceptron, limb, codebook, epoch.data());
        Matrix weights = perceptron.weights().copy();
        Matrix moments = state.learned()
                .getOrDefault(MOMENTS, new Matrix(2, weights.values().length))
                .copy();
        for (int i = 0; i < moments.columns(); i++) {
            // Relative to the objective, so that the data's units do not matter.
            double slope = sums.objective() > 0 ? sums.gradient().values()[i] / sums.objective() : 0;
            moments.set(0, i, MOMENTUM * moments.get(0, i) + (1 - MOMENTUM) * slope);
            moments.set(1, i, MEMORY * moments.get(1, i) + (1 - MEMORY) * slope * slope);
            double mean = moments.get(0, i) / (1 - Math.pow(MOMENTUM, epoch.index() + 1));
            double square = moments.get(1, i) / (1 - Math.pow(MEMORY, epoch.index() + 1));
            weights.values()[i] -= rate.at(epoch.progress()) * mean / (Math.sqrt(square) + 1e-10);
        }
        Map<String, Double> measures = new LinkedHashMap<>();
        measures.put("distortion", sums.distortion());
        measures.put("multiSampleDistortion", sums.objective());
        State next = state.withCodebooks(List.of(
                sums.improved(codebook, limb.chain(), perceptron.encoder().samples())));
        return new Step(next.with(Perceptron.WEIGHTS, weights).with(MOMENTS, moments), measures, sums.objective());
    }

    @Component
    @Stage(kind = Kind.OPTIMISER, type = "gradient")
    public static final class Provider implements StageProvider {}
}
