package fmc.conformance;

import fmc.api.chain.Coupling;
import fmc.api.chain.Encoder;
import fmc.api.chain.ErrorFunction;
import fmc.api.chain.Initialiser;
import fmc.api.chain.Kernel;
import fmc.api.chain.Lattice;
import fmc.api.codes.Clusterer;
import fmc.api.codes.Exporter;
import fmc.api.data.Engine;
import fmc.api.output.TableWriter;
import fmc.api.source.Source;
import fmc.api.source.Transform;
import fmc.api.train.Metric;
import fmc.api.train.Optimiser;
import fmc.api.train.Trainer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Tries a stage on small seeded inputs. It needs no OSGi framework, so a unit test can call it:
 *
 * <pre>{@code
 * new Conformance().check(new Cauchy(2.0)).assertPassed();
 * }</pre>
 */
public final class Conformance {
    private final @Nullable Trainer trainer;

    /** A kit for every kind of stage that can be tried without training. */
    public Conformance() {
        this.trainer = null;
    }

    /** A kit for optimisers and metrics too. */
    public Conformance(Trainer trainer) {
        this.trainer = trainer;
    }

    /** Runs the checks of each interface that the stage implements. */
    public Report check(Object stage) {
        Checks checks = new Checks();
        checks.as(stage, Lattice.class, LatticeChecks::of);
        checks.as(stage, Kernel.class, KernelChecks::of);
        checks.as(stage, Coupling.class, CouplingChecks::of);
        checks.as(stage, Encoder.class, EncoderChecks::of);
        checks.as(stage, ErrorFunction.class, ErrorChecks::of);
        checks.as(stage, Initialiser.class, InitialiserChecks::of);
        checks.as(stage, Source.class, SourceChecks::of);
        checks.as(stage, Transform.class, TransformChecks::of);
        checks.as(stage, Engine.class, EngineChecks::of);
        checks.as(stage, Clusterer.class, CodebookChecks::ofClusterer);
        checks.as(stage, Exporter.class, CodebookChecks::ofExporter);
        checks.as(stage, TableWriter.class, WriterChecks::of);
        checks.as(stage, Optimiser.class, (all, optimiser) -> training().ofOptimiser(all, optimiser));
        checks.as(stage, Metric.class, (all, metric) -> training().ofMetric(all, metric));
        return checks.report();
    }

    private TrainingChecks training() {
        return new TrainingChecks(
                Objects.requireNonNull(trainer, "this kind needs training; use new Conformance(trainer)"));
    }
}
