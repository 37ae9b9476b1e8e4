package fmc.study;

import fmc.api.InputException;
import fmc.api.data.Runner;
import fmc.api.run.Experiment;
import fmc.api.run.Fence;
import fmc.api.train.Trainer;
import fmc.config.binding.Pipes;
import fmc.config.registry.StageRegistry;
import fmc.contracts.charts.Charts;
import fmc.ingest.RunningEngine;
import fmc.ingest.TableReader;
import fmc.local.LocalRunner;
import fmc.model.SessionServices;
import fmc.model.files.Reservations;
import fmc.study.run.StudyJob;
import fmc.study.run.StudyJobFactory;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;

/** Opens sessions on the installed stages, the trainer and the charts. */
@Component(service = {SessionOpener.class, StudyJobFactory.class})
public final class SessionOpener implements StudyJobFactory {
    private final StageRegistry registry;
    private final Trainer trainer;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    volatile @Nullable Charts charts;

    @Activate
    public SessionOpener(@Reference StageRegistry registry, @Reference Trainer trainer) {
        this.registry = registry;
        this.trainer = trainer;
    }

    @Override
    public StudyJob prepare(Experiment experiment, Fence fence) {
        return open(1, fence).prepare(experiment);
    }

    OpenSession open(int threads, Fence fence) {
        if (threads < 1) {
            throw new InputException("threads", "must be at least 1, not " + threads);
        }
        Runner runner = new LocalRunner(threads);
        return new OpenSession(new SessionServices(
                registry.snapshot(),
                trainer,
                runner,
                new TableReader(),
                new RunningEngine(threads, fence),
                fence,
                new Pipes(),
                new Reservations(),
                charts));
    }
}
