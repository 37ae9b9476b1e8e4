package fmc.metrics;

import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.Branch;
import fmc.api.chain.Coupling;
import fmc.api.chain.Encoder;
import fmc.api.chain.Kernel;
import fmc.api.chain.LayerCoupling;
import fmc.api.chain.Pipeline;
import fmc.api.chain.ResidualCoupling;
import fmc.api.data.Dataset;
import fmc.api.train.FoldedChain;
import fmc.api.train.Metric;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

@Description(
        "The standard metrics of the trained codebooks under other stages, as NAME.distortion and so on: for a channel that the model was not trained for.")
public record Rewired(
        @Param(value = "What the metrics' names begin with", otherwise = "\"rewired\"")
        String name,

        @Param(value = "Another encoder", otherwise = "null") @Nullable
        Encoder encoder,

        @Param(value = "Other kernels, for every branch", otherwise = "null") @Nullable
        List<Kernel> kernels,

        @Param(value = "Another coupling", otherwise = "null") @Nullable
        Coupling coupling)
        implements Metric {
    @Override
    public void check(FoldedChain chain, Dataset data) {
        FoldedChain rewired = rewire(chain);
        placed(() -> {
            rewired.check(data);
            return rewired;
        });
    }

    @Override
    public Map<String, Double> measure(FoldedChain chain, Dataset data, long seed) {
        Map<String, Double> metrics = new LinkedHashMap<>();
        rewire(chain).metrics(data, seed).forEach((metric, value) -> metrics.put(name + "." + metric, value));
        return metrics;
    }

    /** A complaint about the pipeline is one about this metric's parameter of the same name. */
    private static FoldedChain placed(Supplier<FoldedChain> action) {
        try {
            return action.get();
        } catch (InputException e) {
            throw new InputException(e.place().replaceFirst("^pipeline(\\.branches\\.\\d+)?\\.?", ""), e.problem());
        }
    }

    private FoldedChain rewire(FoldedChain chain) {
        Pipeline trained = chain.pipeline();
        if (coupling != null && (trained.coupling() == null || coupling instanceof LayerCoupling)) {
            throw new InputException(
                    "coupling", "can be replaced only between branches, and not by a layer, which needs training");
        }
        if (coupling != null
                && coupling instanceof ResidualCoupling != trained.residual().isPresent()) {
            throw new InputException(
                    "coupling", "cannot turn residual levels into branches or back; keep the model's own kind");
        }
        List<Branch> branches = trained.branches().stream()
                .map(branch -> kernels == null ? branch : branch.withKernels(kernels))
                .toList();
        Pipeline other = new Pipeline(
                branches,
                coupling == null ? trained.coupling() : coupling,
                encoder == null ? trained.encoder() : encoder,
                trained.error());
        return placed(() -> chain.rewired(other));
    }

    @Component
    @Stage(kind = Kind.METRIC, type = "rewired")
    public static final class Provider implements StageProvider {}
}
