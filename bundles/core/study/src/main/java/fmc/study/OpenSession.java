package fmc.study;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.MatrixFile;
import fmc.api.data.Runner;
import fmc.api.run.Experiment;
import fmc.api.run.Fit;
import fmc.api.run.Job;
import fmc.api.run.Listener;
import fmc.api.run.Model;
import fmc.api.run.Regrouping;
import fmc.api.run.Reservation;
import fmc.api.run.Session;
import fmc.api.run.StageInfo;
import fmc.api.run.Wishes;
import fmc.api.source.Sheet;
import fmc.config.binding.HeldTable;
import fmc.config.binding.StageCatalogue;
import fmc.config.json.Json;
import fmc.contracts.server.MovedRuns;
import fmc.formats.sheet.ColumnNames;
import fmc.ingest.advice.ExperimentAdviser;
import fmc.ingest.table.Table;
import fmc.model.ModelLoader;
import fmc.model.OpenModel;
import fmc.model.SessionServices;
import fmc.study.plan.RunPlan;
import fmc.study.plan.Study;
import fmc.study.plan.Trial;
import fmc.study.run.MemoryFit;
import fmc.study.run.RegroupJob;
import fmc.study.run.Run;
import fmc.study.run.StudyJob;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A session, on one snapshot of the stages. */
final class OpenSession implements Session {
    private final SessionServices services;

    /** The latest advice. If its experiment is run, the time that it spent reading counts as that run's. */
    private ExperimentAdviser.@Nullable Advice advice;

    OpenSession(SessionServices services) {
        this.services = services;
    }

    @Override
    public List<StageInfo> stages() {
        return new StageCatalogue(services.stages()).stages();
    }

    @Override
    public List<String> brokenStages() {
        return new StageCatalogue(services.stages()).broken();
    }

    @Override
    public Object stage(StageInfo stage, List<String> settings) {
        return services.binder().stage(stage, settings);
    }

    @Override
    public String stagesAsJson() {
        return Json.print(new StageCatalogue(services.stages()).json());
    }

    @Override
    public String schema() {
        return Json.print(new StageCatalogue(services.stages()).schema(List.of(RunPlan.class, Study.Design.class)));
    }

    @Override
    public List<Path> files(List<String> patterns) {
        return services.binder().files(patterns);
    }

    @Override
    public Experiment advise(Wishes wishes, Listener listener) {
        advice = new ExperimentAdviser(wishes, services::binder, services.reader(), services.engines(), listener)
                .advise();
        return advice.experiment();
    }

    @Override
    public StudyJob prepare(Experiment given) {
        Experiment experiment = MovedRuns.followed(given, services.fence());
        double secondsRead =
                advice != null && advice.experiment().json().equals(experiment.json()) ? advice.readSeconds() : 0;
        return new StudyJob(experiment, new Study(experiment, services::binder), services, secondsRead);
    }

    @Override
    public Job prepare(Experiment experiment, Sheet table) {
        return new StudyJob(experiment, study(experiment, table, Map.of()), services, 0);
    }

    private Study study(Experiment experiment, Sheet table, Map<String, MatrixFile> files) {
        HeldTable held = HeldTable.of(table);
        return new Study(experiment, base -> services.binder(base).holding(held, files));
    }

    @Override
    public Reservation reserve(Path folder) {
        return services.reservations().reserve(services.fence().admit(folder));
    }

    @Override
    public Model train(Experiment experiment, Matrix rows) {
        // A stand-in lets the experiment bind; the model keeps neither it nor the rows.
        Study study =
                new Study(experiment.with(List.of("data={\"type\": \"inline\", \"rows\": [0]}")), services::binder);
        Trial trial = onlyTrial(study).withoutData();
        Runner runner = services.engines().runner(trial.plan().engine());
        Run run = new Run(trial, Table.of(rows, ColumnNames.positional(rows.columns()), runner), services);
        return new OpenModel(run.finish(null, progress -> {}).model(), services);
    }

    @Override
    public Fit fit(Experiment experiment, Sheet table, Map<String, MatrixFile> files, Listener listener) {
        return new MemoryFit(experiment.name(), onlyTrial(study(experiment, table, files)), services, listener);
    }

    private static Trial onlyTrial(Study study) {
        if (!study.isSingle() || !study.claims().isEmpty()) {
            throw new InputException(
                    "training in memory makes one model; remove \"sweep\", \"variants\" and \"expect\"");
        }
        return study.trials().get(0);
    }

    @Override
    public Model load(Path model, List<String> settings) {
        return ModelLoader.load(model, settings, services);
    }

    @Override
    public Model load(byte[] model, List<String> settings) {
        return ModelLoader.load(model, settings, services);
    }

    @Override
    public Job regroup(Path model, Regrouping change) {
        return new RegroupJob(model, change, services);
    }

    @Override
    public Optional<String> blame(Throwable failure) {
        return services.stages().blame(failure);
    }

    @Override
    public void close() {
        services.reservations().close();
        services.engines().close();
        services.runner().close();
        services.pipes().close();
        services.stages().close();
    }
}
