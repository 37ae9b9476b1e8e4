package fmc.optimiser;

import fmc.api.InputException;
import fmc.api.Scheduled;
import fmc.api.chain.Branch;
import fmc.api.chain.Pipeline;
import fmc.api.data.Dataset;
import fmc.api.data.Residence;
import fmc.api.train.FoldedChain;
import fmc.api.train.Optimiser;
import fmc.api.train.Progress;
import fmc.api.train.State;
import fmc.api.train.Trained;
import fmc.api.train.Trainer;
import fmc.api.train.Training;
import fmc.compute.search.SearchSession;
import fmc.compute.stats.WeightsAndGaps;
import fmc.optimiser.chain.PipelineStages;
import fmc.optimiser.chain.StandardChain;
import fmc.optimiser.pipeline.CompiledBranch;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/**
 * The trainer service: it checks that the stages, the optimiser and the rows suit each other, and runs a
 * {@link TrainingJob}.
 */
@Component
public final class SharedTrainer implements Trainer {
    /** The most numbers in one codebook. */
    private static final double MOST_VALUES = 1 << 28;

    @Override
    public void check(Scheduled<Pipeline> scheduled, Optimiser optimiser) {
        if (scheduled.varies()) {
            checkOnOneColumn(scheduled.at(0), optimiser);
        }
        checkOnOneColumn(scheduled.at(1), optimiser);
    }

    /** Whatever the stages cannot do with one column, they cannot do with more. */
    private static void checkOnOneColumn(Pipeline pipeline, Optimiser optimiser) {
        List<Branch> branches = pipeline.branches().stream()
                .map(branch -> new Branch(branch.name(), List.of(), branch.lattice(), branch.kernels(), branch.init()))
                .toList();
        checked(
                new Pipeline(branches, pipeline.coupling(), pipeline.encoder(), pipeline.error()),
                optimiser,
                List.of("x"));
    }

    @Override
    public void check(Scheduled<Pipeline> scheduled, Optimiser optimiser, Dataset data) {
        if (scheduled.varies()) {
            checked(scheduled.at(0), optimiser, data.columns());
        }
        checked(scheduled.at(1), optimiser, data.columns()).checkResidence(data);
        if (optimiser.isSequential() || (optimiser instanceof Batch batch && batch.refine() > 0)) {
            InputException.checkUnder(
                    optimiser.isSequential() ? "optimiser" : "optimiser.refine",
                    data.store().sample()::checkDense);
        }
        if (optimiser.isSequential() && data.store().residence() == Residence.CLUSTER) {
            throw new InputException(
                    "optimiser",
                    "takes one row after another, which a cluster cannot share out; use \"batch\", or the engine \"local\"");
        }
    }

    /** A pipeline's stages, once it is known that this optimiser can train them, and that any layers can be trained. */
    private static PipelineStages checked(Pipeline pipeline, Optimiser optimiser, List<String> columns) {
        PipelineStages stages = PipelineStages.of(pipeline, columns);
        // The optimiser trains each level of a residual quantiser on its own.
        Stream<Pipeline> trained = pipeline.residual().isEmpty()
                ? Stream.of(pipeline)
                : IntStream.range(0, pipeline.branches().size())
                        .mapToObj(level -> ResidualTraining.alone(pipeline, level));
        trained.flatMap(each -> optimiser.objection(each).stream()).findFirst().ifPresent(objection -> {
            throw new InputException("optimiser", objection);
        });
        for (CompiledBranch branch : stages.branches()) {
            double values = (double)
                            Math.max(branch.kernels().inputs(), branch.kernels().outputs())
                    * branch.columns().indices().size();
            if (values > MOST_VALUES) {
                throw new InputException(
                        branch.path() + ".lattice",
                        String.format(
                                Locale.ROOT,
                                "its codebook would hold %,.0f numbers, past the limit of %,.0f; use fewer codes or columns",
                                values,
                                MOST_VALUES));
            }
        }
        stages.couplingFamily().checkLattices(pipeline);
        stages.couplingFamily()
                .layer()
                .ifPresent(layer -> InputException.under(
                        "pipeline.coupling",
                        () -> checked(
                                layer.coupling().pipeline(), new Batch(1, 0, 1, false, 0, null), layer.columns())));
        return stages;
    }

    @Override
    public Trained train(Training training, @Nullable Progress resume, Consumer<Progress> monitor) {
        Dataset data = training.data();
        check(training.pipeline(), training.optimiser(), data);
        PipelineStages stages = PipelineStages.of(training.pipeline().at(1), data.columns());
        for (Dataset part : stages.parts(data)) {
            if (!(WeightsAndGaps.of(part).weight() > 0)) {
                throw new InputException(
                        "data", "no row has both a value and a weight above zero; check the columns and the weights");
            }
        }
        stages.checkRows(data);
        if (data.lent(SearchSession.class).isPresent()) {
            return new TrainingJob(this, training, monitor).run(resume);
        }
        try (SearchSession session = new SearchSession()) {
            Training lent = new Training(
                    training.pipeline(),
                    training.optimiser(),
                    training.data().with(SearchSession.class, session),
                    training.seed(),
                    training.units());
            return new TrainingJob(this, lent, monitor).run(resume);
        }
    }

    @Override
    public FoldedChain chain(Pipeline pipeline, State state, List<String> columns) {
        return new StandardChain(pipeline, state, columns);
    }
}
