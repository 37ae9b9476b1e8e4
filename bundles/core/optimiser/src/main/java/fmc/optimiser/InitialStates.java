package fmc.optimiser;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.Seeds;
import fmc.api.chain.Branch;
import fmc.api.chain.ErrorFunction;
import fmc.api.chain.Initialiser;
import fmc.api.chain.Lattice;
import fmc.api.chain.Pipeline;
import fmc.api.chain.RotationCoupling;
import fmc.api.chain.WinnerTakeAll;
import fmc.api.data.Dataset;
import fmc.api.data.Residence;
import fmc.api.data.Runner;
import fmc.api.train.State;
import fmc.api.train.Step;
import fmc.api.train.Training;
import fmc.optimiser.chain.StandardChain;
import fmc.optimiser.costs.Lazy;
import fmc.optimiser.encoding.EncoderFamily;
import fmc.optimiser.epoch.RotationStep;
import fmc.optimiser.pipeline.CompiledBranch;
import fmc.optimiser.pipeline.CouplingFamily;
import fmc.optimiser.pipeline.PositionlessLattice;
import fmc.optimiser.pipeline.StageResultChecks;
import fmc.optimiser.start.SampleInitialiser;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Makes the state that each restart begins in: the initialiser's codebooks, and the encoder's own numbers. */
final class InitialStates {

    private final Training training;
    private final Pipeline pipeline;
    private final List<CompiledBranch> branches;
    private final Map<String, Matrix> learned;
    private final EncoderFamily encoder;
    private final Supplier<List<Matrix>> firstCodebooks = new Lazy<>(() -> codebooks(0, false));

    private final Supplier<Double> temperature = new Lazy<>(this::temperature);

    InitialStates(Training training) {
        this.training = training;
        pipeline = training.pipeline().at(0);
        List<CompiledBranch> compiled =
                CompiledBranch.of(pipeline, training.data().columns());
        CouplingFamily coupling = CouplingFamily.of(pipeline, compiled);
        learned = coupling instanceof CouplingFamily.Rotated
                ? Map.of(RotationCoupling.ROTATION, RotationStep.first(training.data()))
                : Map.of();
        branches = coupling.inState(compiled, new State(List.of(), learned));
        encoder = EncoderFamily.of(pipeline.encoder());
    }

    /** Each branch's columns of the rows. */
    List<Dataset> branchData() {
        return branches.stream()
                .map(branch -> branch.columns().of(training.data()))
                .toList();
    }

    State state(int restart) {
        List<Matrix> codebooks = restart == 0 ? firstCodebooks.get() : codebooks(restart, false);
        if (restart > 0 && codebooks.equals(firstCodebooks.get())) {
            codebooks = codebooks(restart, true);
        }
        return encoder.start(new EncoderFamily.Setup(
                new State(codebooks, learned),
                branches.get(0),
                pipeline.error(),
                training.data(),
                Seeds.stream(training.seed(), "table", restart),
                temperature));
    }

    /**
     * The default temperature of a soft encoder: a plain quantiser's error per column after one epoch. That error is at
     * most the variance, so this is at most half the temperature at which codes merge.
     */
    private double temperature() {
        double error = 0;
        int columns = 0;
        for (int b = 0; b < branches.size(); b++) {
            error += start(b, 0).quantise(firstCodebooks.get().get(b), 2).objective() / 2;
            columns += branches.get(b).columns().indices().size();
        }
        return Math.max(Double.MIN_NORMAL, error / columns);
    }

    private BranchStart start(int index, int restart) {
        CompiledBranch branch = branches.get(index);
        long seed = Seeds.derive(Seeds.derive(training.seed(), "start", restart), "branch", index);
        return new BranchStart(
                branch.columns().of(training.data()),
                branch.receiver(),
                pipeline.error(),
                seed,
                branch.stages(),
                training.units());
    }

    /** A start has many short steps, so codebooks that share the columns are quicker each on a thread of its own. */
    private List<Matrix> codebooks(int restart, boolean sampled) {
        Dataset data = training.data();
        Runner runner =
                pipeline.sharesColumns() && branches.size() > 1 && data.store().residence() == Residence.MEMORY
                        ? data.runner()
                        : Runner.serial();
        return runner.map(branches.size(), b -> codebook(b, restart, sampled));
    }

    private Matrix codebook(int index, int restart, boolean sampled) {
        CompiledBranch branch = branches.get(index);
        Initialiser init = sampled ? new SampleInitialiser() : branch.stages().init();
        BranchStart start = start(index, restart);
        Matrix codebook = InputException.under(branch.path() + ".init", () -> init.codebook(start));
        StageResultChecks.checkMatrix(
                init,
                codebook,
                branch.receiver().size(),
                branch.columns().indices().size());
        return codebook;
    }

    private record BestMatching() implements WinnerTakeAll {}

    private record BranchStart(
            Dataset data, Lattice lattice, ErrorFunction error, long seed, Branch branch, Training.Units units)
            implements Initialiser.Start {
        @Override
        public Matrix transformed(Matrix vectors, List<String> names) {
            return units.transformed(branch, vectors, names);
        }

        @Override
        public Matrix refined(Matrix codebook, int epochs) {
            return quantise(codebook, epochs).state().codebooks().get(0);
        }

        Step quantise(Matrix codebook, int epochs) {
            Branch noKernels =
                    new Branch("", List.of(), new PositionlessLattice(codebook.rows()), List.of(), branch.init());
            Pipeline quantiser = new Pipeline(List.of(noKernels), null, new BestMatching(), error);
            Step step = new Step(new State(List.of(codebook), Map.of()), Map.of(), Double.NaN);
            for (int e = 0; e < epochs; e++) {
                step = new StandardChain(quantiser, step.state(), data.columns()).centroids(data, seed);
            }
            return step;
        }
    }
}
