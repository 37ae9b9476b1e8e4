package fmc.conformance;

import fmc.api.Matrix;
import fmc.api.chain.Branch;
import fmc.api.chain.Encoder;
import fmc.api.chain.Initialiser;
import fmc.api.chain.Kernel;
import fmc.api.chain.ParametricEncoder;
import fmc.api.chain.Pipeline;
import fmc.api.chain.RadialKernel;
import fmc.api.chain.TableEncoder;
import fmc.api.chain.WinnerTakeAll;
import fmc.api.data.Dataset;
import fmc.api.train.Epoch;
import fmc.api.train.FoldedChain;
import fmc.api.train.Metric;
import fmc.api.train.Optimiser;
import fmc.api.train.State;
import fmc.api.train.Step;
import fmc.api.train.Trainer;
import fmc.api.train.Training;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Optimisers and metrics are tried on small maps, with an encoder of each family, through the real trainer. */
record TrainingChecks(Trainer trainer) {
    private static final int ROWS = 48;

    void ofOptimiser(Checks checks, Optimiser optimiser) {
        checks.that(
                "the settings are in range",
                () -> Expect.that(
                        optimiser.epochs() >= 0 && optimiser.restarts() >= 1 && optimiser.tolerance() >= 0,
                        "epochs and tolerance may not be negative, and restarts is at least 1"));
        Pipeline pipeline = Expect.accepted(
                        pipelines(), trial -> trainer.check(progress -> trial, optimiser, TrialInputs.data(ROWS)))
                .get(0);
        State start = train(pipeline, new ShortOptimiser(optimiser, 0));
        Function<Dataset, Step> step =
                data -> optimiser.step(new Epoch(0, 2, progress -> pipeline, start, data, TrialInputs.SEED, trainer));
        checks.that(
                "the state that it is given is untouched",
                () -> Expect.untouched(
                        () -> Objects.requireNonNull(step.apply(TrialInputs.data(ROWS))),
                        arrays(start).toArray(double[][]::new)));
        checks.that("an epoch reports its distortion, and keeps the codebook's shape", () -> {
            Step first = step.apply(TrialInputs.data(ROWS));
            Expect.finite(first.objective(), first.measures().getOrDefault("distortion", Double.NaN));
            Expect.shape(
                    "the codebook",
                    first.state().codebooks().get(0),
                    TrialInputs.grid().size(),
                    TrialInputs.WIDTH);
        });
        TrialInputs.repeatableOnData(
                checks,
                "states",
                () -> TrialInputs.data(ROWS),
                data -> arrays(step.apply(data).state())
                        .flatMapToDouble(Arrays::stream)
                        .toArray());
    }

    void ofMetric(Checks checks, Metric metric) {
        List<Measured> candidates = Stream.of(TrialInputs.WIDTH, 2, 1)
                .flatMap(width -> pipelines().stream()
                        .filter(pipeline -> !pipeline.hasEncoderWeights())
                        .map(pipeline -> new Measured(chain(pipeline, width), width)))
                .toList();
        Measured on = Expect.accepted(candidates, trial -> trial.by(metric, trial.data()))
                .get(0);
        checks.that(
                "the state is untouched",
                () -> Expect.untouched(
                        () -> on.by(metric, on.data()),
                        arrays(on.chain().state()).toArray(double[][]::new)));
        TrialInputs.repeatableOnData(checks, "values", on::data, data -> on.by(metric, data));
    }

    private record Measured(FoldedChain chain, int width) {
        Dataset data() {
            return TrialInputs.data(ROWS, width);
        }

        double[] by(Metric metric, Dataset data) {
            return new TreeMap<>(metric.measure(chain, data, TrialInputs.SEED))
                    .values().stream().mapToDouble(value -> value).toArray();
        }
    }

    private FoldedChain chain(Pipeline pipeline, int width) {
        int codes = pipeline.branches().get(0).lattice().size();
        State state = new State(List.of(TrialInputs.uniform(codes, width, 0.1, 4)), Map.of());
        if (pipeline.encoder() instanceof TableEncoder table) {
            state = state.with(State.TABLE, table.start(ROWS, codes, new SplittableRandom(TrialInputs.SEED)));
        }
        return trainer.chain(pipeline, state, TrialInputs.COLUMNS.subList(0, width));
    }

    private State train(Pipeline pipeline, Optimiser optimiser) {
        Training training = new Training(
                progress -> pipeline,
                optimiser,
                TrialInputs.data(ROWS),
                TrialInputs.SEED,
                (branch, vectors, names) -> vectors);
        return trainer.train(training, null, progress -> {}).state();
    }

    private static Stream<double[]> arrays(State state) {
        return Stream.concat(state.codebooks().stream(), new TreeMap<>(state.learned()).values().stream())
                .map(Matrix::values);
    }

    private static List<Pipeline> pipelines() {
        RadialKernel kernel = squared -> 1 / (1 + squared);
        Initialiser init = start -> TrialInputs.uniform(start.lattice().size(), TrialInputs.WIDTH, 0.1, 4);
        List<Pipeline> pipelines = new ArrayList<>();
        for (List<Kernel> kernels : List.of(List.<Kernel>of(kernel), List.<Kernel>of())) {
            List<Branch> branches = List.of(new Branch("", List.of(), TrialInputs.grid(), kernels, init));
            for (Encoder encoder : List.of(new HardEncoder(), new HalfSpreadTable(), new ConstantEncoder())) {
                pipelines.add(new Pipeline(branches, null, encoder, new TrialInputs.Squared()));
            }
        }
        return pipelines;
    }

    private record ShortOptimiser(Optimiser optimiser, int epochs) implements Optimiser {
        @Override
        public Step step(Epoch epoch) {
            return optimiser.step(epoch);
        }
    }

    private record HardEncoder() implements WinnerTakeAll {}

    /** Half of each row's probability is spread evenly, and half lies on one code. */
    private record HalfSpreadTable() implements TableEncoder {
        @Override
        public Matrix start(int rows, int codes, RandomGenerator random) {
            Matrix table = new Matrix(rows, codes);
            Arrays.setAll(table.values(), i -> 0.5 / codes + (i / codes % codes == i % codes ? 0.5 : 0));
            return table;
        }
    }

    /** P(k|x) ∝ exp(weight_k), whatever the row. */
    private record ConstantEncoder() implements ParametricEncoder {
        @Override
        public Matrix start(Matrix centres, double reach) {
            return new Matrix(centres.rows(), 1);
        }

        @Override
        public void encode(Matrix weights, double[] row, double[] probabilities) {
            double sum = Arrays.stream(weights.values()).map(Math::exp).sum();
            Arrays.setAll(probabilities, k -> Math.exp(weights.get(k, 0)) / sum);
        }

        @Override
        public void addGradient(
                Matrix weights, double[] row, double[] probabilities, double[] slopes, Matrix gradient) {
            double mean = TrialInputs.dot(probabilities, slopes);
            Arrays.setAll(gradient.values(), k -> gradient.get(k, 0) + probabilities[k] * (slopes[k] - mean));
        }
    }
}
