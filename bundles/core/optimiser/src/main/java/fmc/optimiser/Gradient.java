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
import fmc.optimiser.chain.StandardChain;
import fmc.optimiser.encoding.CompiledParametricEncoder;
import fmc.optimiser.encoding.MultiSampleObjective;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/**
 * Trains an encoder's weights and its codebook on the {@link MultiSampleObjective}. Each epoch takes one step of Adam
 * (Kingma and Ba, 2015) along the exact gradient over all rows.
 */
@Description(
        "Trains a parametric encoder such as sigmoid, and its codebook, on the multi-sample objective: one step an epoch.")
public record Gradient(
        @Param(value = OptimiserParameters.EPOCHS, otherwise = "500", min = 0, max = OptimiserParameters.MOST_EPOCHS)
        int epochs,

        @Param(
                value = "About how far each of the encoder's weights moves in a step",
                otherwise = "{\"from\": 0.2, \"to\": 0.02}",
                above = 0)
        Schedule rate,

        @Param(value = OptimiserParameters.TOLERANCE, otherwise = "0", min = 0)
        double tolerance,

        @Param(value = OptimiserParameters.RESTARTS, otherwise = "1", min = 1, max = OptimiserParameters.MOST_RESTARTS)
        int restarts)
        implements Optimiser {
    private static final String MOMENTS = "optimiser.moments";
    private static final double MOMENTUM = 0.9;
    private static final double MEMORY = 0.99;

    /** One more parameter scales all the weights, since added steps alone sharpen an encoder too slowly. */
    private static final double GAIN_RATE = 0.25;

    private static final double LARGEST_WEIGHT = 1e6;

    @Override
    public boolean scheduled() {
        return rate.varies();
    }

    @Override
    public Optional<String> objection(Pipeline pipeline) {
        return pipeline.hasEncoderWeights()
                ? Optional.empty()
                : Optional.of(
                        "trains only an encoder with weights; use the encoder \"sigmoid\", or the optimiser \"batch\"");
    }

    @Override
    public Step step(Epoch epoch) {
        Pipeline pipeline = epoch.pipeline().at(epoch.progress());
        State state = epoch.state();
        StandardChain chain = new StandardChain(pipeline, state, epoch.data().columns());
        CompiledParametricEncoder encoder = CompiledParametricEncoder.of((ParametricEncoder) pipeline.encoder(), state);
        Matrix codebook = state.codebooks().get(0);
        MultiSampleObjective sums = MultiSampleObjective.of(chain::compiled, epoch.data());
        Matrix weights = encoder.weights().copy();
        double[] values = weights.values();
        double[] slopes = Arrays.copyOf(sums.gradient().values(), values.length + 1);
        for (int i = 0; i < values.length; i++) {
            slopes[values.length] += values[i] * slopes[i];
        }
        Matrix moments = state.learned()
                .getOrDefault(MOMENTS, new Matrix(2, slopes.length))
                .copy();
        // Relative to the objective, so that the data's units do not matter.
        Arrays.setAll(
                slopes,
                i -> rate.at(epoch.progress())
                        * direction(
                                sums.objective() > 0 ? slopes[i] / sums.objective() : 0, moments, i, epoch.index()));
        double gain = Math.min(
                Math.exp(-GAIN_RATE * slopes[values.length]),
                LARGEST_WEIGHT / Arrays.stream(values).map(Math::abs).max().orElse(1));
        Arrays.setAll(values, i -> gain * values[i] - slopes[i]);
        Map<String, Double> measures = new LinkedHashMap<>();
        measures.put("distortion", sums.distortion());
        measures.put("multiSampleDistortion", sums.objective());
        State next = state.withCodebooks(List.of(sums.improved(
                codebook,
                chain.compiled().branches().get(0).kernels(),
                encoder.encoder().samples())));
        return new Step(
                next.with(CompiledParametricEncoder.WEIGHTS, weights).with(MOMENTS, moments),
                measures,
                sums.objective());
    }

    private static double direction(double slope, Matrix moments, int weight, int epoch) {
        moments.set(0, weight, MOMENTUM * moments.get(0, weight) + (1 - MOMENTUM) * slope);
        moments.set(1, weight, MEMORY * moments.get(1, weight) + (1 - MEMORY) * slope * slope);
        double mean = moments.get(0, weight) / (1 - Math.pow(MOMENTUM, epoch + 1));
        return mean / (Math.sqrt(moments.get(1, weight) / (1 - Math.pow(MEMORY, epoch + 1))) + 1e-10);
    }

    @Component
    @Stage(kind = Kind.OPTIMISER, type = "gradient")
    public static final class Provider implements StageProvider {}
}
