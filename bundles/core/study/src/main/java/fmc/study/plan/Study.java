package fmc.study.plan;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.InputException;
import fmc.api.Param;
import fmc.api.run.Experiment;
import fmc.api.run.Outcome;
import fmc.config.binding.Binder;
import fmc.config.binding.DataSettings;
import fmc.config.json.Json;
import fmc.config.json.Setting;
import fmc.config.registry.DeferredFailures;
import fmc.contracts.server.MovedRuns;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** A whole experiment: a run for each variant at each point of its sweep, and claims about them. */
public final class Study {
    /** The most runs in one experiment. */
    public static final int LIMIT = 10_000;

    private final JsonObject document;
    private final Binder binder;
    private final Design design;
    private final List<Trial> trials = new ArrayList<>();
    private final List<RunPlan> plans = new ArrayList<>();

    /** The keys of an experiment that are about several runs. */
    public record Design(
            @Param(value = "Lists of values by path; every combination is run", otherwise = "{}")
            JsonElement sweep,

            @Param(value = "Named groups of values by path; each is run", otherwise = "{}")
            JsonElement variants,

            @Param(value = "Claims to test", otherwise = "[]")
            List<Claim> expect) {}

    /** Binds every run, so that a fault in the last shows before the first starts. */
    public Study(Experiment experiment, Function<Path, Binder> binders) {
        binder = binders.apply(experiment.base());
        document = Json.parseObject(experiment.json(), experiment.name() + ".json");
        document.remove("$schema");
        if (binder.table() != null) {
            document.asMap().putIfAbsent("data", new JsonObject());
        }
        document.asMap().computeIfPresent("data", (key, data) -> DataSettings.spelledOut(data, binder.stages()));
        List<Setting> settings =
                experiment.settings().stream().map(Setting::parse).toList();
        settings.forEach(setting -> setting.applyTo(document));
        if (binder.table() != null) {
            document.asMap().computeIfPresent("data", (key, data) -> DataSettings.withoutSource(data));
        }
        binder.checkKeys(document, RunPlan.class, Binder.keys(Design.class));
        JsonObject common = new JsonObject();
        JsonObject own = new JsonObject();
        document.asMap()
                .forEach((key, value) -> (Binder.keys(Design.class).contains(key) ? own : common).add(key, value));
        design = binder.bind(Design.class, own, "").value();
        Map<String, List<Setting>> variants = variants();
        for (List<Setting> point : points(variants.size())) {
            variants.forEach((variant, changes) -> {
                refuseOverride(settings, changes);
                refuseOverride(settings, point);
                add(variant, changes, point, common.deepCopy(), binders.apply(experiment.base()));
            });
        }
        if (plans.isEmpty()) {
            // No run could be bound, so the first one's failure is thrown now.
            trials.get(0).plan();
        }
        for (int c = 0; c < design.expect().size(); c++) {
            design.expect().get(c).check("expect." + c, variants.keySet());
        }
        if (isSingle() && !claims().isEmpty()) {
            // A lone run has no study's folder around it, so its own saved experiment holds the claims.
            trials.get(0).resolved().add("expect", document().get("expect"));
        }
    }

    private static void refuseOverride(List<Setting> settings, List<Setting> later) {
        for (Setting setting : settings) {
            if (later.stream().anyMatch(change -> change.path().equals(setting.path()))) {
                throw new InputException(
                        setting.path(),
                        "is also set by the sweep or a variant, which would undo this setting; change it there");
            }
        }
    }

    private void add(String variant, List<Setting> changes, List<Setting> point, JsonObject run, Binder own) {
        try {
            changes.forEach(setting -> setting.applyTo(run));
            point.forEach(setting -> setting.applyTo(run));
            if (run.has("pipeline")) {
                DefaultOptimiser.complete(run, own);
            }
            Binder.Resolved<RunPlan> plan = own.bind(RunPlan.class, run, "");
            trials.add(new Trial(variant, point, plan::value, plan.json().getAsJsonObject(), own));
            plans.add(plan.value());
            binder.paths().putAll(own.paths());
        } catch (InputException e) {
            throw inRun(e, Trial.name(variant, point));
        } catch (RuntimeException | Error e) {
            // A stage that cannot be made fails only its own run, when that run's turn comes.
            trials.add(new Trial(
                    variant,
                    point,
                    () -> {
                        throw DeferredFailures.unchecked(e);
                    },
                    run,
                    own));
        }
    }

    /** The same error, also saying which of several runs it is about. */
    public static InputException inRun(InputException failure, String run) {
        return run.isEmpty()
                ? failure
                : new InputException(failure.place(), failure.problem() + " (in the run " + run + ")");
    }

    private Map<String, List<Setting>> variants() {
        Map<String, List<Setting>> variants = new LinkedHashMap<>();
        members(design.variants(), "variants").forEach((name, changes) -> {
            if (name.isBlank()) {
                throw new InputException("variants", "one has no name; give it one");
            }
            variants.put(
                    name,
                    members(changes, "variants." + name).entrySet().stream()
                            .map(change -> new Setting(change.getKey(), change.getValue()))
                            .toList());
        });
        return variants.isEmpty() ? Map.of("", List.of()) : variants;
    }

    private List<List<Setting>> points(int variants) {
        List<List<Setting>> points = List.of(List.of());
        for (Map.Entry<String, JsonElement> axis :
                members(design.sweep(), "sweep").entrySet()) {
            if (!(axis.getValue() instanceof JsonArray values) || values.isEmpty()) {
                throw new InputException(
                        "sweep." + axis.getKey(), "must be a list of the values to try, such as [1, 2, 3]");
            }
            checkSize((long) points.size() * values.size() * variants);
            List<List<Setting>> longer = new ArrayList<>();
            for (List<Setting> point : points) {
                for (JsonElement value : values) {
                    longer.add(Stream.concat(point.stream(), Stream.of(new Setting(axis.getKey(), value)))
                            .toList());
                }
            }
            points = longer;
        }
        checkSize(variants);
        return points;
    }

    private static void checkSize(long runs) {
        if (runs > LIMIT) {
            throw new InputException(
                    "sweep", "makes more than " + LIMIT + " runs, which is the limit; sweep fewer values");
        }
    }

    private static Map<String, JsonElement> members(JsonElement json, String path) {
        if (json instanceof JsonObject object) {
            return object.asMap();
        }
        throw new InputException(path, "must be an object, in { and }");
    }

    /** The runs, ordered by the point of the sweep and then by variant. */
    public List<Trial> trials() {
        return trials;
    }

    /** The plans of the trials whose stages could be made; there is at least one. */
    public List<RunPlan> plans() {
        return plans;
    }

    public List<Claim> claims() {
        return design.expect();
    }

    /** Whether it has neither a sweep nor variants. */
    public boolean isSingle() {
        return trials.get(0).name().isEmpty();
    }

    /** The experiment as it was written, with its settings made and its paths absolute. */
    public JsonObject document() {
        return MovedRuns.withTexts(document, text -> binder.paths().getOrDefault(text, text))
                .getAsJsonObject();
    }

    /** Tests each claim on every run that it is about, given each trial's metrics. */
    public List<Outcome.Verdict> judge(List<Map<String, Double>> metrics) {
        int variants = variants().size();
        List<Outcome.Verdict> verdicts = new ArrayList<>();
        for (Claim claim : claims()) {
            for (int first = 0; first < trials.size(); first += variants) {
                Map<String, Map<String, Double>> atPoint = new HashMap<>();
                for (int t = first; t < first + variants; t++) {
                    atPoint.put(trials.get(t).variant(), metrics.get(t));
                }
                for (Trial trial : trials.subList(first, first + variants)) {
                    if (claim.variant() == null || claim.variant().equals(trial.variant())) {
                        verdicts.add(claim.judge(trial, atPoint));
                    }
                }
            }
        }
        return verdicts;
    }
}
