package fmc.optimiser;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.Seeds;
import fmc.api.chain.Branch;
import fmc.api.chain.ErrorFunction;
import fmc.api.chain.Initialiser;
import fmc.api.chain.Lattice;
import fmc.api.chain.ParametricEncoder;
import fmc.api.chain.Pipeline;
import fmc.api.chain.TableEncoder;
import fmc.api.chain.ThermalEncoder;
import fmc.api.chain.WinnerTakeAll;
import fmc.api.data.Dataset;
import fmc.api.train.State;
import fmc.api.train.Step;
import fmc.api.train.Training;
import fmc.optimiser.chain.CompiledBranch;
import fmc.optimiser.chain.CompiledParametricEncoder;
import fmc.optimiser.chain.CompiledPipeline;
import fmc.optimiser.chain.EncoderTable;
import fmc.optimiser.chain.StageChecks;
import fmc.optimiser.chain.UnplacedStates;
import fmc.optimiser.costs.Lazy;
import fmc.optimiser.start.SampleInitialiser;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The state that each restart begins in. */
final class InitialStates {

    private final Training training;
    private final Pipeline pipeline;
    private final List<CompiledBranch> compiledBranches;
    private final Supplier<List<Matrix>> first = new Lazy<>(() -> codebooks(0, false));

    private final Supplier<Double> temperature = new Lazy<>(this::temperature);

    InitialStates(Training training) {
        this.training = training;
        pipeline = training.pipeline().at(0);
        compiledBranches = CompiledBranch.of(pipeline, training.data().columns());
    }

    /** Each branch's columns of the rows. */
    List<Dataset> views() {
        return compiledBranches.stream()
                .map(compiledBranch -> compiledBranch.view().of(training.data()))
                .toList();
    }

    State state(int restart) {
        List<Matrix> codebooks = restart == 0 ? first.get() : codebooks(restart, false);
        if (restart > 0 && codebooks.equals(first.get())) {
            codebooks = codebooks(restart, true);
        }
        State state = new State(codebooks, Map.of());
        CompiledBranch compiledBranch = compiledBranches.get(0);
        if (pipeline.encoder() instanceof ParametricEncoder encoder) {
            return CompiledParametricEncoder.start(
                    encoder,
                    state,
                    compiledBranch.chain().expect(codebooks.get(0)),
                    compiledBranch.view().of(training.data()));
        }
        if (pipeline.encoder() instanceof ThermalEncoder encoder && encoder.lacksTemperature()) {
            return state.with(CompiledPipeline.TEMPERATURE, Matrix.of(new double[] {temperature.get()}));
        }
        return pipeline.encoder() instanceof TableEncoder encoder
                ? EncoderTable.start(
                        encoder,
                        state,
                        compiledBranch,
                        pipeline.error(),
                        training.data(),
                        Seeds.stream(training.seed(), "table", restart))
                : state;
    }

    /** After an epoch the error is at most the variance, so this is at most half the temperature at which codes merge. */
    private double temperature() {
        double error = 0;
        int columns = 0;
        for (int b = 0; b < compiledBranches.size(); b++) {
            error += start(b, 0).quantise(first.get().get(b), 2).objective() / 2;
            columns += compiledBranches.get(b).view().columns().size();
        }
        return Math.max(Double.MIN_NORMAL, error / columns);
    }

    private Start start(int branch, int restart) {
        CompiledBranch compiledBranch = compiledBranches.get(branch);
        long seed = Seeds.derive(Seeds.derive(training.seed(), "start", restart), "branch", branch);
        return new Start(
                compiledBranch.view().of(training.data()),
                compiledBranch.receiver(),
                pipeline.error(),
                seed,
                compiledBranch.branch(),
                training.units());
    }

    private List<Matrix> codebooks(int restart, boolean sampled) {
        List<Matrix> codebooks = new ArrayList<>();
        for (CompiledBranch compiledBranch : compiledBranches) {
            Initialiser init =
                    sampled ? new SampleInitialiser() : compiledBranch.branch().init();
            Start start = start(codebooks.size(), restart);
            Matrix codebook = InputException.under(compiledBranch.path() + ".init", () -> init.codebook(start));
            StageChecks.checkGiven(
                    init,
                    codebook,
                    compiledBranch.receiver().size(),
                    compiledBranch.view().columns().size());
            codebooks.add(codebook);
        }
        return codebooks;
    }

    private record Cheapest() implements WinnerTakeAll {}

    private record Start(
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
            Branch plain = new Branch("", List.of(), new UnplacedStates(codebook.rows()), List.of(), branch.init());
            Pipeline quantiser = new Pipeline(List.of(plain), null, new Cheapest(), error);
            Step step = new Step(new State(List.of(codebook), Map.of()), Map.of(), Double.NaN);
            for (int e = 0; e < epochs; e++) {
                step = new CompiledPipeline(quantiser, step.state(), data.columns()).centroids(data, seed);
            }
            return step;
        }
    }
}
