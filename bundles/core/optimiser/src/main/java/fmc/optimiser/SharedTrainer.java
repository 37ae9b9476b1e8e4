package fmc.optimiser;

import fmc.api.InputException;
import fmc.api.Scheduled;
import fmc.api.chain.LayerCoupling;
import fmc.api.chain.Pipeline;
import fmc.api.chain.TupleCoupling;
import fmc.api.data.Dataset;
import fmc.api.data.Residence;
import fmc.api.train.FoldedChain;
import fmc.api.train.Optimiser;
import fmc.api.train.Progress;
import fmc.api.train.State;
import fmc.api.train.Trained;
import fmc.api.train.Trainer;
import fmc.api.train.Training;
import fmc.compute.stats.Coverage;
import fmc.optimiser.chain.CompiledBranch;
import fmc.optimiser.chain.CompiledPipeline;
import fmc.optimiser.chain.LayerInputs;
import fmc.optimiser.chain.StageChecks;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** The one trainer that every pipeline shares. */
@Component
public final class SharedTrainer implements Trainer {
    /** The most numbers in one codebook. */
    private static final double MOST_VALUES = 1 << 28;

    @Override
    public void check(Scheduled<Pipeline> scheduled, Optimiser optimiser, Dataset data) {
        if (scheduled.varies()) {
            wired(scheduled.at(0), optimiser, data.columns());
        }
        List<CompiledBranch> compiledBranches = wired(scheduled.at(1), optimiser, data.columns());
        StageChecks.checkResidence(scheduled.at(1), compiledBranches, data);
        if (optimiser.isSequential() && data.store().residence() == Residence.CLUSTER) {
            throw new InputException(
                    "optimiser",
                    "takes one row after another, which a cluster cannot share out; use \"batch\", or the engine \"local\"");
        }
    }

    /** A pipeline's limbs, once its stages are known to suit each other. */
    private static List<CompiledBranch> wired(Pipeline pipeline, Optimiser optimiser, List<String> columns) {
        List<CompiledBranch> compiledBranches = CompiledBranch.of(pipeline, columns);
        StageChecks.checkStages(pipeline, compiledBranches);
        optimiser.objection(pipeline).ifPresent(objection -> {
            throw new InputException("optimiser", objection);
        });
        for (CompiledBranch compiledBranch : compiledBranches) {
            double values = (double) Math.max(
                            compiledBranch.chain().inputs(),
                            compiledBranch.chain().outputs())
                    * compiledBranch.view().columns().size();
            if (values > MOST_VALUES) {
                throw new InputException(
                        compiledBranch.path() + ".lattice",
                        String.format(
                                Locale.ROOT,
                                "its codebook would hold %,.0f numbers, past the limit of %,.0f; use fewer codes or columns",
                                values,
                                MOST_VALUES));
            }
        }
        if (pipeline.coupling() instanceof TupleCoupling law) {
            InputException.under("pipeline.coupling", () -> law.over(pipeline.lattices()));
        }
        if (pipeline.coupling() instanceof LayerCoupling coupling) {
            List<String> joined = new LayerInputs(coupling, compiledBranches).columns();
            InputException.under(
                    "pipeline.coupling", () -> wired(coupling.pipeline(), new Batch(1, 0, 1, false), joined));
        }
        return compiledBranches;
    }

    @Override
    public Trained train(Training training, @Nullable Progress resume, Consumer<Progress> monitor) {
        Dataset data = training.data();
        check(training.pipeline(), training.optimiser(), data);
        Pipeline pipeline = training.pipeline().at(1);
        List<CompiledBranch> compiledBranches = CompiledBranch.of(pipeline, data.columns());
        for (CompiledBranch compiledBranch : compiledBranches) {
            if (!(Coverage.of(compiledBranch.view().of(data)).weight() > 0)) {
                throw new InputException(
                        "data", "no row has both a value and a weight above zero; check the columns and the weights");
            }
        }
        StageChecks.checkRows(pipeline, compiledBranches, data);
        return new TrainingJob(this, training, monitor).run(resume);
    }

    @Override
    public FoldedChain chain(Pipeline pipeline, State state, List<String> columns) {
        return new CompiledPipeline(pipeline, state, columns);
    }
}
