package fmc.study.plan;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.chain.Branch;
import fmc.api.chain.ChannelKernel;
import fmc.api.chain.Pipeline;
import fmc.api.train.Optimiser;
import fmc.config.binding.Binder;
import fmc.config.json.Json;
import java.util.List;

/** The optimiser of an experiment that names none. */
final class DefaultOptimiser {
    /** The most codes to reassign by default, since trying every exchange takes time in the cube of their number. */
    private static final int MOST_REASSIGNED = 256;

    private static final int CHANNEL_RESTARTS = 8;

    private DefaultOptimiser() {}

    /** Fills in its type and, for a channel, the parameters that were left out. */
    static void complete(JsonObject document, Binder binder) {
        JsonElement json = document.get("pipeline");
        Pipeline pipeline = binder.bind(Pipeline.class, json, "pipeline").value();
        JsonElement given = document.get("optimiser");
        boolean untyped = given == null || given.isJsonNull() || (given instanceof JsonObject own && !own.has("type"));
        if (untyped && isChannelDesign(pipeline) && !choosesStart(json.getAsJsonObject())) {
            // With one start, and without reassigning the codes, a quantiser for a channel can fall more than 1 dB
            // short.
            JsonObject search = Json.object("type", "batch", "restarts", CHANNEL_RESTARTS, "reassign", true);
            if (binder.bind(Optimiser.class, search, "optimiser")
                    .value()
                    .objection(pipeline)
                    .isEmpty()) {
                if (given instanceof JsonObject own) {
                    search.asMap().putAll(own.asMap());
                }
                document.add("optimiser", search);
            }
        }
        Binder.defaultType(
                document,
                "optimiser",
                pipeline.hasTable() ? "transition" : pipeline.hasEncoderWeights() ? "gradient" : "batch");
    }

    /**
     * Whether this is a quantiser for a noisy channel: its codes have no positions, so they can be reassigned freely.
     */
    private static boolean isChannelDesign(Pipeline pipeline) {
        List<Branch> branches = pipeline.branches();
        return pipeline.isWinnerTakeAll()
                && branches.stream()
                        .allMatch(branch -> branch.lattice().coordinates().isEmpty()
                                && branch.lattice().size() <= MOST_REASSIGNED
                                && branch.kernels().stream().anyMatch(ChannelKernel.class::isInstance));
    }

    /** Whether the user chose an initialiser, whose order of codes must then be kept. */
    private static boolean choosesStart(JsonObject pipeline) {
        return pipeline.has("init")
                || (pipeline.has("branches")
                        && pipeline.getAsJsonArray("branches").asList().stream()
                                .anyMatch(branch -> branch.getAsJsonObject().has("init")));
    }
}
