package fmc.study;

import com.google.gson.JsonObject;
import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.data.Runner;
import fmc.api.run.Experiment;
import fmc.api.run.Job;
import fmc.api.run.Listener;
import fmc.api.run.Model;
import fmc.api.run.Reservation;
import fmc.api.run.Session;
import fmc.api.run.StageInfo;
import fmc.api.run.Wishes;
import fmc.config.binding.StageCatalogue;
import fmc.config.json.Json;
import fmc.config.json.Setting;
import fmc.formats.sheet.ColumnNames;
import fmc.ingest.advice.ExperimentAdviser;
import fmc.ingest.table.Table;
import fmc.model.ModelLoader;
import fmc.model.OpenModel;
import fmc.model.SessionServices;
import fmc.study.plan.RunPlan;
import fmc.study.plan.Study;
import fmc.study.plan.Trial;
import fmc.study.run.Run;
import fmc.study.run.StudyJob;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A session, on one snapshot of the stages. */
record OpenSession(SessionServices services) implements Session {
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
        JsonObject json = Json.object(
                "type",
                stage.type(),
                "bundle",
                stage.bundle(),
                "version",
                "[" + stage.version() + "," + stage.version() + "]");
        settings.forEach(setting -> Setting.parse(setting).applyTo(json));
        return services.binder().stage(stage.kind(), json);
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
        return new ExperimentAdviser(wishes, services::binder, services.reader(), services.engines(), listener)
                .experiment();
    }

    @Override
    public Job prepare(Experiment experiment) {
        return new StudyJob(experiment, new Study(experiment, services::binder), services);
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
        if (!study.isSingle() || !study.claims().isEmpty()) {
            throw new InputException(
                    "training in memory makes one model; remove \"sweep\", \"variants\" and \"expect\"");
        }
        Trial trial = study.trials().get(0);
        trial.resolved().add("data", new JsonObject());
        Runner runner = services.engines().runner(trial.plan().engine());
        Run run = new Run(trial, Table.of(rows, ColumnNames.positional(rows.columns()), runner), services);
        return new OpenModel(run.finish(null, progress -> {}).fit(), services, null, List.of(), List.of(), List.of());
    }

    @Override
    public Model load(Path model, List<String> settings) {
        return ModelLoader.load(model, settings, services);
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
