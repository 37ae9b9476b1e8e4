package fmc.study.run;

import fmc.api.chain.Branch;
import fmc.api.chain.Pipeline;
import fmc.api.data.Dataset;
import fmc.api.run.RunStep;
import fmc.api.train.Epoch;
import fmc.api.train.FoldedChain;
import fmc.api.train.Optimiser;
import fmc.api.train.Progress;
import fmc.api.train.State;
import fmc.api.train.Step;
import fmc.api.train.Trained;
import fmc.api.train.Training;
import fmc.contracts.charts.ChartInput;
import fmc.ingest.table.Table;
import fmc.ingest.transforms.FittedTransforms;
import fmc.model.BoundModel;
import fmc.model.ChartInputs;
import fmc.model.GroupSummaries;
import fmc.model.ModelContents;
import fmc.model.SessionServices;
import fmc.model.labels.Assignments;
import fmc.model.labels.CodeLabels;
import fmc.model.labels.LabelAgreement;
import fmc.model.time.RowsInTime;
import fmc.study.plan.EarlyChecks;
import fmc.study.plan.RunPlan;
import fmc.study.plan.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One trial on its rows: prepared and checked when it is made, and then trained and scored. */
public final class Run {
    private final Trial trial;
    private final RunPlan plan;
    private final SessionServices services;
    private final Table table;
    private final long began = System.nanoTime();
    private final List<String> notes;
    private final TrainingRows rows;
    private final Provenance provenance;
    private final Consumer<RunStep> steps;
    private boolean checked;

    /**
     * A trained and scored model.
     *
     * @param table the rows that it was trained on
     * @param everyRow statistics that include the held-out rows; null if there are none
     * @param agreement of the clusters with the training rows' labels
     * @param summary the metrics that matter most, each with its meaning
     * @param history the measures of each epoch
     * @param forCharts works out what the charts show of training, which a run without a report does not need
     * @param seconds from rows in memory to the final codebook
     */
    public record Finished(
            BoundModel model,
            Table table,
            Assignments assignments,
            @Nullable GroupSummaries everyRow,
            Optional<LabelAgreement> agreement,
            Map<String, Double> metrics,
            Map<String, String> summary,
            List<Map<String, Double>> history,
            Supplier<ChartInput.TrainingHistory> forCharts,
            List<String> notes,
            double seconds) {}

    public Run(Trial trial, Table table, SessionServices services) {
        this(trial, table, services, step -> {});
    }

    /** One that says which step it has reached. */
    Run(Trial trial, Table table, SessionServices services, Consumer<RunStep> steps) {
        steps.accept(RunStep.PREPARING);
        this.steps = steps;
        this.trial = trial;
        this.table = table;
        this.services = services;
        plan = trial.plan();
        notes = new ArrayList<>(table.notes());
        rows = TrainingRows.of(plan, table, notes::add);
        services.trainer().check(plan.pipeline(), plan.optimiser(), rows.forOptimiser());
        if (rows.heldOut() != null) {
            services.trainer().check(plan.pipeline(), plan.optimiser(), rows.heldOut());
        }
        EarlyChecks.checkClusterer(plan);
        RowsInTime.check(table);
        provenance = new Provenance(trial, table);
    }

    Provenance provenance() {
        return provenance;
    }

    String fingerprint() {
        return provenance.fingerprint();
    }

    /** Makes the checks that need a starting codebook, such as whether the error accepts the rows. */
    void checkInitialState() {
        train(new ZeroEpochs(plan.optimiser()), rows.forOptimiser(), null, progress -> {});
    }

    private record ZeroEpochs(Optimiser real) implements Optimiser {
        @Override
        public int epochs() {
            return 0;
        }

        @Override
        public Step step(Epoch epoch) {
            return real.step(epoch);
        }
    }

    private Trained train(Optimiser optimiser, Dataset data, @Nullable Progress resume, Consumer<Progress> monitor) {
        Training training = new Training(plan.pipeline(), optimiser, data, plan.seed(), rows.units());
        steps.accept(RunStep.STARTING);
        return services.trainer().train(training, resume, progress -> {
            if (!checked) {
                checked = true;
                checkScoring(modelAt(progress.current().state()));
                steps.accept(RunStep.TRAINING);
            }
            monitor.accept(progress);
        });
    }

    /** Checks before the first epoch that the rows and metrics can be scored, so that no training is wasted. */
    private void checkScoring(BoundModel start) {
        start.checkMetrics(rows.fitted().rows());
        if (rows.heldOut() != null) {
            start.chain().check(rows.heldOut());
            start.checkMetrics(rows.heldOut());
        }
    }

    /** What training gives, before any pass that labels or scores it. */
    record Unscored(
            Trained trained, BoundModel unlabelled, Supplier<ChartInput.TrainingHistory> forCharts, double seconds) {}

    public Finished finish(@Nullable Progress resume, Consumer<Progress> monitor) {
        return score(train(rows.forOptimiser(), resume, monitor));
    }

    /** Trains on the optimiser's rows, which may have been lent a search session. */
    Unscored train(Dataset data, @Nullable Progress resume, Consumer<Progress> monitor) {
        CodebookSnapshots snapshots =
                new CodebookSnapshots(plan.pipeline(), plan.optimiser().epochs());
        DeviceUse device = new DeviceUse(data);
        Trained trained =
                train(plan.optimiser(), data, resume, snapshots.andThen(device).andThen(monitor));
        device.note(plan.optimiser()).ifPresent(notes::add);
        double seconds = (System.nanoTime() - began) / 1e9;
        return new Unscored(trained, modelAt(trained.state()), () -> snapshots.training(trained), seconds);
    }

    /** Clusters and scores the codebook that an earlier run trained on these rows, in these epochs. */
    Finished finishAgain(BoundModel saved, List<Map<String, Double>> history) {
        Trained trained = new Trained(rows.withLabels(saved.chain().state()), history, Double.NaN);
        return score(new Unscored(
                trained,
                modelAt(trained.state()).with(saved.contents().codeLabels()),
                () -> new ChartInput.TrainingHistory(history, List.of()),
                0));
    }

    /** The model that {@link #score} would give, from the training rows' assignments. */
    BoundModel labelled(Unscored unscored, Assignments assignments) {
        State state = unscored.trained().state();
        return CodeLabelling.of(plan, rows, unscored.unlabelled(), assignments, state, services.runner())
                .model();
    }

    TrainingRows rows() {
        return rows;
    }

    /** What the user should know so far. */
    List<String> notes() {
        return notes;
    }

    Finished score(Unscored unscored) {
        Trained trained = unscored.trained();
        BoundModel unlabelled = unscored.unlabelled();
        steps.accept(RunStep.ENCODING);
        // The metrics come first, since their search for the two best-matching codes also gives the assignments.
        Map<String, Double> standard = unlabelled.chain().metrics(rows.fitted().rows(), plan.seed());
        Assignments assignments = unlabelled.assignments(rows.fitted().rows());
        steps.accept(RunStep.GROUPING);
        CodeLabelling labelling =
                CodeLabelling.of(plan, rows, unlabelled, assignments, trained.state(), services.runner());
        BoundModel model = labelling.model();
        steps.accept(RunStep.MEASURING);
        Map<String, Double> metrics = model.score(assignments, standard);
        List<String> asked = KeyFigures.asked(metrics, standard);
        metrics.putAll(labelling.metrics());
        Optional<LabelAgreement> agreement =
                model.agreement(assignments, table.layout().label());
        agreement.ifPresent(found -> {
            metrics.putAll(found.metrics());
            notes.addAll(found.notes());
        });
        GroupSummaries everyRow = null;
        if (rows.heldOut() != null) {
            Assignments heldOut = model.assignments(rows.heldOut());
            Map<String, Double> scores = model.score(heldOut);
            model.agreement(heldOut, table.layout().label()).ifPresent(found -> scores.putAll(found.metrics()));
            scores.forEach((name, value) -> metrics.put("holdout." + name, value));
            everyRow = new GroupSummaries(model, table, model.assignments(model.transformAndCheck(table.rows())));
        }
        notes.addAll(model.notes(assignments.rows()));
        if (rows.layer() != null && rows.heldOut() == null) {
            notes.add(
                    "under supervision only rows that were held out give an honest accuracy; add a holdout, such as 0.2");
        }
        notes.addAll(CodeUsageNotes.on(model.chain().pipeline(), metrics));
        return new Finished(
                model,
                rows.kept(),
                assignments,
                everyRow,
                agreement,
                metrics,
                KeyFigures.of(model.chain().pipeline(), metrics, asked),
                trained.history(),
                unscored.forCharts(),
                notes,
                unscored.seconds());
    }

    /** The chain as it stands during training. */
    ChartInput preview(String name, Progress progress) {
        BoundModel model = modelAt(progress.current().state());
        return ChartInputs.of(
                ChartInputs.facts(name, model, table),
                model,
                new ChartInput.TrainingHistory(progress.current().history(), List.of()),
                ChartInputs.rows(model, rows.kept().rows(), rows.fitted().rows()),
                null);
    }

    private BoundModel modelAt(State trained) {
        State state = rows.withoutLabels(trained);
        Pipeline pipeline = plan.pipeline().at(1);
        FittedTransforms transforms = rows.fitted().transforms();
        ModelContents contents = new ModelContents(
                provenance.withoutFolders(),
                table.layout(),
                transforms.constants(),
                transforms.empty(),
                transforms.learned(),
                pipeline.branches().stream().map(Branch::name).toList(),
                transforms.toSave(state, pipeline),
                trial.binder().matrices(),
                CodeLabels.NONE,
                null,
                provenance.toJson());
        FoldedChain chain = services.trainer().chain(pipeline, state, transforms.columns());
        return new BoundModel(contents, transforms, chain, plan.metrics(), plan.seed());
    }
}
