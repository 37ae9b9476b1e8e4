package fmc.study.plan;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.chain.Branch;
import fmc.api.chain.ChannelKernel;
import fmc.api.chain.Pipeline;
import fmc.api.chain.RotationCoupling;
import fmc.api.train.Optimiser;
import fmc.config.binding.Binder;
import fmc.config.json.Json;
import java.util.List;

/** The optimiser of an experiment that names none. */
final class DefaultOptimiser {
    /** The most codes to reassign by default, since trying every exchange takes time in the cube of their number. */
    private static final int MOST_REASSIGNED = 256;

    private static final int CHANNEL_RESTARTS = 8;
    private static final int MOST_REASSIGNED_IN_SEVERAL = 64;
    private static final int SEVERAL_EPOCHS = 12;
    private static final int ROTATED_EPOCHS = 25;
    private static final double OVERSHOOT = 1.9;

    private DefaultOptimiser() {}

    /** Fills in its type and, for a channel or for several codebooks, the parameters that were left out. */
    static void complete(JsonObject document, Binder binder) {
        JsonElement json = document.get("pipeline");
        Pipeline pipeline = binder.bind(Pipeline.class, json, "pipeline").value();
        JsonElement given = document.get("optimiser");
        boolean untyped = given == null || given.isJsonNull() || (given instanceof JsonObject own && !own.has("type"));
        if (untyped && pipeline.sharesColumns()) {
            suggest(
                    forSeveral(pipeline, given instanceof JsonObject own && own.has("reassign")),
                    document,
                    pipeline,
                    binder);
        } else if (untyped && isChannelDesign(pipeline) && !choosesStart(json.getAsJsonObject())) {
            // With one start, and without reassigning the codes, a quantiser for a channel can fall more than 1 dB
            // short.
            suggest(
                    Json.object("type", "batch", "restarts", CHANNEL_RESTARTS, "reassign", true),
                    document,
                    pipeline,
                    binder);
        }
        Binder.defaultType(
                document,
                "optimiser",
                pipeline.hasTable() ? "transition" : pipeline.hasEncoderWeights() ? "gradient" : "batch");
    }

    /** Makes this the optimiser if it can train the pipeline. The parameters that were given stay. */
    private static void suggest(JsonObject optimiser, JsonObject document, Pipeline pipeline, Binder binder) {
        if (binder.bind(Optimiser.class, optimiser, "optimiser")
                .value()
                .objection(pipeline)
                .isEmpty()) {
            if (document.get("optimiser") instanceof JsonObject own) {
                optimiser.asMap().putAll(own.asMap());
            }
            document.add("optimiser", optimiser);
        }
    }

    /** For codebooks that compress a row together. They are many, so their luck evens out, and restarts would gain little. */
    private static JsonObject forSeveral(Pipeline pipeline, boolean choosesReassign) {
        if (!choosesReassign
                && pipeline.isWinnerTakeAll()
                && !pipeline.isCoupled()
                && pipeline.branches().stream()
                        .allMatch(branch -> branch.kernels().isEmpty()
                                && branch.lattice().inherentKernels().isEmpty())) {
            int epochs = pipeline.coupling() instanceof RotationCoupling ? ROTATED_EPOCHS : SEVERAL_EPOCHS;
            return Json.object("type", "batch", "epochs", epochs, "overshoot", OVERSHOOT);
        }
        return Json.object(
                "type",
                "batch",
                "reassign",
                isChannelDesign(pipeline)
                        && pipeline.lattices().stream()
                                .allMatch(lattice -> lattice.size() <= MOST_REASSIGNED_IN_SEVERAL));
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
