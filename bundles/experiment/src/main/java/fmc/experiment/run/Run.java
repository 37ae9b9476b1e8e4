package fmc.experiment.run;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.Seeds;
import fmc.api.StageException;
import fmc.api.chain.Branch;
import fmc.api.chain.Pipeline;
import fmc.api.codes.Clusterer;
import fmc.api.data.Dataset;
import fmc.api.train.Epoch;
import fmc.api.train.FoldedChain;
import fmc.api.train.Optimiser;
import fmc.api.train.Progress;
import fmc.api.train.State;
import fmc.api.train.Step;
import fmc.api.train.Trained;
import fmc.api.train.Training;
import fmc.charts.Scene;
import fmc.experiment.json.Json;
import fmc.experiment.model.Census;
import fmc.experiment.model.Classes;
import fmc.experiment.model.Contents;
import fmc.experiment.model.Fit;
import fmc.experiment.model.Marks;
import fmc.experiment.model.Scenes;
import fmc.experiment.model.Summaries;
import fmc.experiment.model.Workshop;
import fmc.experiment.plan.Plan;
import fmc.experiment.plan.Trial;
import fmc.experiment.registry.Versions;
import fmc.experiment.table.Digest;
import fmc.experiment.table.Holdout;
import fmc.experiment.table.Preparation;
import fmc.experiment.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One trial on its rows: prepared and checked when it is made, and then trained and scored. */
public final class Run {
    private final Trial trial;
    private final Plan plan;
    private final Workshop workshop;
    private final Table table;
    private final Holdout parts;
    private final Preparation.Fitted fitted;
    private final @Nullable Classes classes;
    private final @Nullable LabelLayer layer;
    private final Dataset taught;
    private final String digest;
    private final JsonObject experiment;
    private final List<String> notes = new ArrayList<>();
    private final @Nullable Dataset heldOut;
    private boolean checked;

    /**
     * A trained and scored model.
     *
     * @param table the rows that it was trained on
     * @param everyRow tallies that take in the rows held out, if there are any
     * @param seconds from rows in memory to the final codebook
     */
    public record Finished(
            Fit fit,
            Table table,
            Census census,
            @Nullable Summaries everyRow,
            Map<String, Double> metrics,
            Scene.Course course,
            List<String> notes,
            double seconds) {}

    private final long began = System.nanoTime();

    public Run(Trial trial, Table table, Workshop workshop) {
        this.trial = trial;
        this.table = table;
        this.workshop = workshop;
        plan = trial.plan();
        experiment = trial.resolved().deepCopy();
        table.layout().writeRoles(experiment.getAsJsonObject("data"));
        notes.addAll(table.notes());
        parts = Holdout.of(table.rows(), plan.holdout(), plan.seed());
        fitted = Preparation.fit(plan.transforms(), parts.kept());
        String label = Table.present(fitted.rows(), table.layout().label());
        classes = label == null
                ? null
                : Classes.of(
                                fitted.rows(),
                                label,
                                Objects.requireNonNullElse(plan.data().roles().keepLabels(), List.of()))
                        .orElse(null);
        if (classes == null && plan.supervision() > 0) {
            throw new InputException(
                    "supervision", "needs a label with 1 to " + Classes.LIMIT + " classes; name one in data.label");
        } else if (classes == null && label != null) {
            notes.add("nothing is predicted: the label \"" + label + "\" is empty, or has more than " + Classes.LIMIT
                    + " classes");
        }
        layer = classes == null || plan.supervision() == 0
                ? null
                : LabelLayer.of(classes, plan.supervision(), fitted.rows());
        taught = layer == null ? fitted.rows() : layer.joinedTo(fitted.rows());
        workshop.trainer().check(plan.pipeline(), plan.optimiser(), taught);
        heldOut = parts.heldOut() == null ? null : fitted.preparation().apply(parts.heldOut());
        if (heldOut != null) {
            workshop.trainer().check(plan.pipeline(), plan.optimiser(), heldOut);
        }
        checkClusterer();
        digest = Digest.of(table.rows());
    }

    private void checkClusterer() {
        try {
            if (plan.clusters() != null) {
                plan.clusters()
                        .check(plan.pipeline().at(1).branches().get(0).lattice().size());
            }
        } catch (InputException e) {
            throw e.under("clusters");
        }
    }

    /** The experiment with every default and role filled in. */
    JsonObject experiment() {
        return experiment;
    }

    /** Keeps a key that is not the plan's in the experiment that is saved. */
    void alsoRecord(String key, JsonElement value) {
        experiment.add(key, value);
    }

    /** The same for two runs only if they have the same experiment, rows and stages. */
    String fingerprint() {
        List<Integer> matrices = trial.binder().matrices().values().stream()
                .map(file -> file.values().hashCode())
                .toList();
        return Digest.of(experiment + " " + provenance() + matrices);
    }

    private JsonObject provenance() {
        return Json.object(
                "stages",
                Versions.of(trial.binder().used()),
                "rows",
                table.rows().rows(),
                "digest",
                digest);
    }

    /** Makes the checks that need a starting codebook, such as whether the error accepts the rows. */
    void rehearse() {
        Optimiser real = plan.optimiser();
        train(
                new Optimiser() {
                    @Override
                    public int epochs() {
                        return 0;
                    }

                    @Override
                    public Step step(Epoch epoch) {
                        return real.step(epoch);
                    }
                },
                null,
                progress -> {});
    }

    private Trained train(Optimiser optimiser, @Nullable Progress resume, Consumer<Progress> monitor) {
        List<String> all = fitted.preparation().columns();
        Training.Units units = (branch, vectors, names) -> {
            List<String> columns =
                    Arrays.stream(branch.columnsIn(all)).mapToObj(all::get).toList();
            Matrix transformed = fitted.preparation().forward(columns, vectors, names, workshop.runner());
            return layer == null ? transformed : layer.joinedTo(transformed);
        };
        return workshop.trainer()
                .train(new Training(plan.pipeline(), optimiser, taught, plan.seed(), units), resume, progress -> {
                    if (!checked) {
                        checked = true;
                        Fit start = fit(progress.current().state());
                        start.checkMetrics(fitted.rows());
                        if (heldOut != null) {
                            start.chain().check(heldOut);
                            start.checkMetrics(heldOut);
                        }
                    }
                    monitor.accept(progress);
                });
    }

    public Finished finish(@Nullable Progress resume, Consumer<Progress> monitor) {

        Trail trail = new Trail(plan.pipeline(), plan.optimiser().epochs());
        Trained trained = train(plan.optimiser(), resume, trail.andThen(monitor));
        double seconds = (System.nanoTime() - began) / 1e9;
        Fit bare = fit(trained.state());
        // The metrics come first, since their search for two winners also answers the census.
        Map<String, Double> standard = bare.chain().metrics(fitted.rows(), plan.seed());
        Census census = bare.census(fitted.rows());
        Map<String, Double> grouping = new LinkedHashMap<>();
        Fit fit = bare.with(new Marks(
                classes == null ? List.of() : classes.names(),
                labels(census, trained.state()),
                clusters(census, grouping)));
        Map<String, Double> metrics = fit.score(census, standard);
        metrics.putAll(grouping);
        if (heldOut != null) {

            fit.score(fit.census(heldOut)).forEach((name, value) -> metrics.put("holdout." + name, value));
        }
        notes.addAll(fit.notes(census.rows()));
        notes.addAll(Remarks.on(fit.chain().pipeline(), metrics));
        Table kept = new Table(parts.kept(), table.layout(), table.files(), table.fileColumn(), table.notes());
        Summaries everyRow = heldOut == null ? null : new Summaries(fit, table, fit.census(fit.admit(table.rows())));
        return new Finished(fit, kept, census, everyRow, metrics, trail.course(trained), notes, seconds);
    }

    /** The chain as it stands during training. */
    Scene preview(String name, Progress progress) {
        Fit fit = fit(progress.current().state());
        return Scenes.of(
                Scenes.facts(name, fit, table),
                fit,
                new Scene.Course(progress.current().history(), List.of()),
                Scenes.rows(fit, parts.kept(), fitted.rows()),
                null);
    }

    private Fit fit(State trained) {
        State state = layer == null
                ? trained
                : trained.withCodebooks(List.of(layer.data(trained.codebooks().get(0))));
        Pipeline pipeline = plan.pipeline().at(1);
        Contents contents = new Contents(
                withoutFolders(),
                table.layout(),
                fitted.preparation().constants(),
                fitted.preparation().learned(),
                pipeline.branches().stream().map(Branch::name).toList(),
                state,
                trial.binder().matrices(),
                Marks.NONE,
                provenance());
        FoldedChain chain =
                workshop.trainer().chain(pipeline, state, fitted.preparation().columns());
        return new Fit(contents, fitted.preparation(), chain, plan.metrics(), plan.seed());
    }

    /** A model is passed around, so it names its data's files without saying where they were. */
    private JsonObject withoutFolders() {
        JsonObject copy = experiment.deepCopy();
        if (!table.files().isEmpty()) {
            copy.getAsJsonObject("data")
                    .add(
                            "path",
                            Json.of(table.files().size() == 1 ? table.files().get(0) : table.files()));
        }
        return copy;
    }

    private List<Matrix> labels(Census census, State trained) {
        List<Matrix> labels = new ArrayList<>();
        for (int b = 0; classes != null && b < trained.codebooks().size(); b++) {
            Matrix votes = layer == null
                    ? classes.votes(census, b)
                    : layer.votes(trained.codebooks().get(b));
            labels.add(Classes.elect(votes, census.chain().state().codebooks().get(b), workshop.runner()));
        }
        return labels;
    }

    private int[] clusters(Census census, Map<String, Double> metrics) {
        Clusterer clusterer = plan.clusters();
        if (clusterer == null) {
            return new int[0];
        }
        Matrix codebook = census.chain().state().codebooks().get(0);
        Clusterer.Clustering found = InputException.under(
                "clusters",
                () -> clusterer.cluster(codebook.copy(), census.weights(0), Seeds.derive(plan.seed(), "clusters", 0)));
        if (found.clusters().length != codebook.rows()
                || Arrays.stream(found.clusters()).anyMatch(c -> c < 0 || c >= codebook.rows())) {
            throw new StageException(
                    clusterer, "did not give each of the " + codebook.rows() + " codes a cluster, numbered from 0");
        }
        metrics.put(
                "clusters", (double) Arrays.stream(found.clusters()).distinct().count());
        if (found.suggested() > 0) {
            metrics.put("suggestedClusters", (double) found.suggested());
        }
        return found.clusters();
    }
}
