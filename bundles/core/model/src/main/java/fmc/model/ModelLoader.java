package fmc.model;

import com.google.gson.JsonObject;
import fmc.api.InputException;
import fmc.api.Param;
import fmc.api.Scheduled;
import fmc.api.chain.Branch;
import fmc.api.chain.Pipeline;
import fmc.api.data.Engine;
import fmc.api.source.Transform;
import fmc.api.train.FoldedChain;
import fmc.api.train.Metric;
import fmc.config.binding.Binder;
import fmc.config.json.Setting;
import fmc.config.registry.Versions;
import fmc.ingest.transforms.FittedTransforms;
import fmc.model.labels.Headings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens a model's file, and binds the stages that it takes to use it. Its source and its optimiser need not be installed. */
public final class ModelLoader {
    private static final List<String> SETTABLE = List.of("pipeline", "data", "metrics", "seed", "engine", "headings");

    private ModelLoader() {}

    record StagesInUse(
            long seed,
            List<Transform> transforms,
            Scheduled<Pipeline> pipeline,
            List<Metric> metrics,
            @Param(value = "", otherwise = "null") @Nullable Headings headings) {}

    public static OpenModel load(Path path, List<String> settings, SessionServices services) {
        Path file = Files.isDirectory(path) ? path.resolve(ModelContents.FILE) : path;
        if (!Files.exists(services.fence().admit(file)) && Files.exists(path.resolve("sweep.csv"))) {
            throw new InputException(
                    path.toString(), "holds several runs; give the subfolder of one, which sweep.csv names");
        }
        return open(ModelContents.read(services.fence().admit(file)), List.of(file), settings, services);
    }

    public static OpenModel load(byte[] bytes, List<String> settings, SessionServices services) {
        return open(ModelContents.read(bytes), List.of(), settings, services);
    }

    private static OpenModel open(
            ModelContents saved, List<Path> origin, List<String> settings, SessionServices services) {
        JsonObject experiment = saved.experiment().deepCopy();
        List<Setting> forData = new ArrayList<>();
        // Only --set chooses an engine. The saved one could name a cluster that this user never meant to reach.
        JsonObject asked = new JsonObject();
        for (Setting setting : settings.stream().map(Setting::parse).toList()) {
            if (!SETTABLE.contains(setting.root())) {
                throw new InputException(
                        setting.path(),
                        "cannot change once a model is trained; set something under " + String.join(", ", SETTABLE));
            } else if (setting.root().equals("data")) {
                forData.add(setting);
            } else if (setting.root().equals("engine")) {
                setting.applyTo(asked);
            } else {
                setting.applyTo(experiment);
            }
        }
        Binder binder = Binder.forModel(
                services.stages(), services.runner(), services.fence(), services.pipes(), saved.matrices());
        StagesInUse usage = bind(experiment, binder, saved);
        ModelContents contents = new ModelContents(
                experiment,
                saved.layout(),
                saved.constants(),
                saved.empty(),
                saved.transforms(),
                saved.branches(),
                saved.state(),
                binder.matrices(),
                saved.codeLabels(),
                saved.statistics(),
                saved.provenance());
        Pipeline pipeline = usage.pipeline().at(1);
        FittedTransforms fittedTransforms = FittedTransforms.of(
                usage.transforms(),
                saved.transforms(),
                saved.layout().columns(),
                saved.constants(),
                saved.empty(),
                pipeline.error());
        if (!pipeline.branches().stream().map(Branch::name).toList().equals(saved.branches())) {
            throw new InputException(
                    "pipeline.branches",
                    "must stay as they were trained; change only kernels, the coupling or the encoder");
        }
        FoldedChain chain = services.trainer()
                .chain(pipeline, fittedTransforms.toUse(saved.state(), pipeline), fittedTransforms.columns());
        chain.checkTrained();
        return new OpenModel(
                new BoundModel(contents, fittedTransforms, chain, usage.metrics(), usage.seed()),
                services,
                asked.has("engine")
                        ? services.binder()
                                .bind(Engine.class, asked.get("engine"), "engine")
                                .value()
                        : null,
                forData,
                origin,
                Versions.changes(saved.provenance().get("stages"), binder.used()),
                note -> {});
    }

    private static StagesInUse bind(JsonObject experiment, Binder binder, ModelContents saved) {
        JsonObject needed = new JsonObject();
        Binder.keys(StagesInUse.class).forEach(key -> needed.add(key, experiment.get(key)));
        binder.useBundlesOf(saved.provenance().getAsJsonArray("stages"));
        return binder.bind(StagesInUse.class, needed, "").value();
    }
}
