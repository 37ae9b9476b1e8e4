package fmc.experiment.run;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import fmc.api.chain.Branch;
import fmc.api.chain.Pipeline;
import fmc.api.train.Epoch;
import fmc.api.train.FoldedChain;
import fmc.api.train.Optimiser;
import fmc.api.train.Progress;
import fmc.api.train.State;
import fmc.api.train.Step;
import fmc.api.train.Trained;
import fmc.api.train.Training;
import fmc.charts.Scene;
import fmc.experiment.model.Census;
import fmc.experiment.model.Contents;
import fmc.experiment.model.Fit;
import fmc.experiment.model.Marks;
import fmc.experiment.model.Scenes;
import fmc.experiment.model.Summaries;
import fmc.experiment.model.Workshop;
import fmc.experiment.plan.Plan;
import fmc.experiment.plan.Trial;
import fmc.experiment.table.Preparation;
import fmc.experiment.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One trial on its rows: prepared and checked when it is made, and then trained and scored. */
public final class Run {
    private final Trial trial;
    private final Plan plan;
    private final Workshop workshop;
    private final Table table;
    private final long began = System.nanoTime();
    private final List<String> notes;
    private final TrainingRows rows;
    private final Provenance provenance;
    private boolean checked;

    /**
     * A trained and scored model.
     *
     * @param table the rows that it was trained on
     * @param everyRow tallies that take in the rows held out, if there are any
     * @param summary the metrics that matter most, each with its meaning
     * @param seconds from rows in memory to the final codebook
     */
    public record Finished(
            Fit fit,
            Table table,
            Census census,
            @Nullable Summaries everyRow,
            Map<String, Double> metrics,
            Map<String, String> summary,
            Scene.Course course,
            List<String> notes,
            double seconds) {}

    public Run(Trial trial, Table table, Workshop workshop) {
        this.trial = trial;
        this.table = table;
        this.workshop = workshop;
        plan = trial.plan();
        notes = new ArrayList<>(table.notes());
        rows = TrainingRows.of(plan, table, notes::add);
        workshop.trainer().check(plan.pipeline(), plan.optimiser(), rows.taught());
        if (rows.heldOut() != null) {
            workshop.trainer().check(plan.pipeline(), plan.optimiser(), rows.heldOut());
        }
        Marking.check(plan);
        provenance = new Provenance(trial, table);
    }

    JsonObject experiment() {
        return provenance.experiment();
    }

    /** Keeps a key that is not the plan's in the experiment that is saved. */
    void alsoRecord(String key, JsonElement value) {
        experiment().add(key, value);
    }

    String fingerprint() {
        return provenance.fingerprint();
    }

    /** Makes the checks that need a starting codebook, such as whether the error accepts the rows. */
    void rehearse() {
        train(new Unstarted(plan.optimiser()), null, progress -> {});
    }

    private record Unstarted(Optimiser real) implements Optimiser {
        @Override
        public int epochs() {
            return 0;
        }

        @Override
        public Step step(Epoch epoch) {
            return real.step(epoch);
        }
    }

    private Trained train(Optimiser optimiser, @Nullable Progress resume, Consumer<Progress> monitor) {
        Training training = new Training(plan.pipeline(), optimiser, rows.taught(), plan.seed(), rows.units());
        return workshop.trainer().train(training, resume, progress -> {
            if (!checked) {
                checked = true;
                checkScoring(fit(progress.current().state()));
            }
            monitor.accept(progress);
        });
    }

    /** No training should be lost to rows or metrics that cannot be scored. */
    private void checkScoring(Fit start) {
        start.checkMetrics(rows.fitted().rows());
        if (rows.heldOut() != null) {
            start.chain().check(rows.heldOut());
            start.checkMetrics(rows.heldOut());
        }
    }

    public Finished finish(@Nullable Progress resume, Consumer<Progress> monitor) {
        Trail trail = new Trail(plan.pipeline(), plan.optimiser().epochs());
        Trained trained = train(plan.optimiser(), resume, trail.andThen(monitor));
        double seconds = (System.nanoTime() - began) / 1e9;
        Fit bare = fit(trained.state());
        // The metrics come first, since their search for two winners also answers the census.
        Map<String, Double> standard = bare.chain().metrics(rows.fitted().rows(), plan.seed());
        Census census = bare.census(rows.fitted().rows());
        Marking marking = Marking.of(plan, rows, census, trained.state(), workshop.runner());
        Fit fit = bare.with(marking.marks());
        Map<String, Double> metrics = fit.score(census, standard);
        List<String> asked = KeyFigures.asked(metrics, standard);
        metrics.putAll(marking.metrics());
        Summaries everyRow = null;
        if (rows.heldOut() != null) {
            fit.score(fit.census(rows.heldOut())).forEach((name, value) -> metrics.put("holdout." + name, value));
            everyRow = new Summaries(fit, table, fit.census(fit.admit(table.rows())));
        }
        notes.addAll(fit.notes(census.rows()));
        if (rows.layer() != null && rows.heldOut() == null) {
            notes.add(
                    "under supervision only rows that were held out give an honest accuracy; add a holdout, such as 0.2");
        }
        notes.addAll(Remarks.on(fit.chain().pipeline(), metrics));
        return new Finished(
                fit,
                rows.kept(),
                census,
                everyRow,
                metrics,
                KeyFigures.of(fit.chain().pipeline(), metrics, asked),
                trail.course(trained),
                notes,
                seconds);
    }

    /** The chain as it stands during training. */
    Scene preview(String name, Progress progress) {
        Fit fit = fit(progress.current().state());
        return Scenes.of(
                Scenes.facts(name, fit, table),
                fit,
                new Scene.Course(progress.current().history(), List.of()),
                Scenes.rows(fit, rows.kept().rows(), rows.fitted().rows()),
                null);
    }

    private Fit fit(State trained) {
        State state = rows.bare(trained);
        Pipeline pipeline = plan.pipeline().at(1);
        Preparation preparation = rows.fitted().preparation();
        Contents contents = new Contents(
                provenance.withoutFolders(),
                table.layout(),
                preparation.constants(),
                preparation.empty(),
                preparation.learned(),
                pipeline.branches().stream().map(Branch::name).toList(),
                preparation.toSave(state, pipeline),
                trial.binder().matrices(),
                Marks.NONE,
                provenance.toJson());
        FoldedChain chain = workshop.trainer().chain(pipeline, state, preparation.columns());
        return new Fit(contents, preparation, chain, plan.metrics(), plan.seed());
    }
}
