package fmc.experiment;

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
import fmc.experiment.advice.Adviser;
import fmc.experiment.binding.Catalogue;
import fmc.experiment.json.Json;
import fmc.experiment.json.Setting;
import fmc.experiment.model.ModelLoader;
import fmc.experiment.model.UsableModel;
import fmc.experiment.model.Workshop;
import fmc.experiment.plan.Plan;
import fmc.experiment.plan.Study;
import fmc.experiment.plan.Trial;
import fmc.experiment.run.Run;
import fmc.experiment.run.StudyJob;
import fmc.experiment.table.Table;
import fmc.formats.Names;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A session, on one snapshot of the stages. */
record OpenSession(Workshop workshop) implements Session {
    @Override
    public List<StageInfo> stages() {
        return new Catalogue(workshop.stages()).stages();
    }

    @Override
    public List<String> brokenStages() {
        return new Catalogue(workshop.stages()).broken();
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
        return workshop.binder().stage(stage.kind(), json);
    }

    @Override
    public String stagesAsJson() {
        return Json.print(new Catalogue(workshop.stages()).json());
    }

    @Override
    public String schema() {
        return Json.print(new Catalogue(workshop.stages()).schema(List.of(Plan.class, Study.Design.class)));
    }

    @Override
    public List<Path> files(List<String> patterns) {
        return workshop.binder().files(patterns);
    }

    @Override
    public Experiment advise(Wishes wishes, Listener listener) {
        return new Adviser(wishes, workshop, listener).experiment();
    }

    @Override
    public Job prepare(Experiment experiment) {
        return new StudyJob(experiment, new Study(experiment, workshop::binder), workshop);
    }

    @Override
    public Reservation reserve(Path folder) {
        return workshop.reservations().reserve(workshop.fence().admit(folder));
    }

    @Override
    public Model train(Experiment experiment, Matrix rows) {
        // A stand-in lets the experiment bind; the model keeps neither it nor the rows.
        Study study =
                new Study(experiment.with(List.of("data={\"type\": \"inline\", \"rows\": [0]}")), workshop::binder);
        if (!study.isSingle() || !study.claims().isEmpty()) {
            throw new InputException(
                    "training in memory makes one model; remove \"sweep\", \"variants\" and \"expect\"");
        }
        Trial trial = study.trials().get(0);
        trial.resolved().add("data", new JsonObject());
        Runner runner = workshop.engines().runner(trial.plan().engine());
        Run run = new Run(trial, Table.of(rows, Names.positional(rows.columns()), runner), workshop);
        return new UsableModel(run.finish(null, progress -> {}).fit(), workshop, null, List.of(), List.of(), List.of());
    }

    @Override
    public Model load(Path model, List<String> settings) {
        return ModelLoader.load(model, settings, workshop);
    }

    @Override
    public Optional<String> blame(Throwable failure) {
        return workshop.stages().blame(failure);
    }

    @Override
    public void close() {
        workshop.reservations().close();
        workshop.engines().close();
        workshop.runner().close();
        workshop.pipes().close();
        workshop.stages().close();
    }
}
