package fmc.optimiser;

import static org.assertj.core.api.Assertions.assertThat;

import fmc.api.Column;
import fmc.api.Matrix;
import fmc.api.Schedule;
import fmc.api.chain.Branch;
import fmc.api.chain.Coupling;
import fmc.api.chain.Encoder;
import fmc.api.chain.ErrorFunction;
import fmc.api.chain.Initialiser;
import fmc.api.chain.Kernel;
import fmc.api.chain.Lattice;
import fmc.api.chain.Pipeline;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Runner;
import fmc.api.train.FoldedChain;
import fmc.api.train.Optimiser;
import fmc.api.train.Trained;
import fmc.api.train.Trainer;
import fmc.api.train.Training;
import fmc.encoders.MinimumDistortion;
import fmc.errors.Euclidean;
import fmc.lattices.CodeSet;
import fmc.lattices.Grid;
import fmc.local.LocalRunner;
import fmc.optimiser.start.Given;
import fmc.optimiser.start.SampleInitialiser;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Short ways to make pipelines and to train them. */
final class Fixtures {
    static final Runner RUNNER = new LocalRunner(2);
    static final Trainer TRAINER = new SharedTrainer();

    private Fixtures() {}

    static Matrix gaussian(int rows, int columns, long seed) {
        Random random = new Random(seed);
        Matrix matrix = new Matrix(rows, columns);
        Arrays.setAll(matrix.values(), i -> random.nextGaussian());
        return matrix;
    }

    static Matrix positive(int rows, int columns, long seed) {
        return new Matrix(
                rows,
                columns,
                Arrays.stream(gaussian(rows, columns, seed).values())
                        .map(Math::exp)
                        .toArray());
    }

    static Matrix column(double... values) {
        return new Matrix(values.length, 1, values);
    }

    static Dataset data(Matrix rows, double[] weights) {
        return new Dataset(
                IntStream.range(0, rows.columns()).mapToObj(c -> "x" + c).toList(), Block.split(rows, weights), RUNNER);
    }

    static Dataset data(Matrix rows) {
        return data(rows, null);
    }

    static Dataset weighted(Matrix rows) {
        return data(rows, new Random(rows.rows()).doubles(rows.rows(), 0.2, 3).toArray());
    }

    static Lattice grid(Integer... shape) {
        return new Grid(List.of(shape), List.of(false));
    }

    static Initialiser given(Matrix vectors) {
        return new Given(vectors, null);
    }

    static Pipeline single(Lattice lattice, Encoder encoder, ErrorFunction error, Initialiser init, Kernel... kernels) {
        return new Pipeline(List.of(new Branch("", List.of(), lattice, List.of(kernels), init)), null, encoder, error);
    }

    static Pipeline quantiser(int codes, Initialiser init) {
        return single(new CodeSet(codes), new MinimumDistortion(), new Euclidean(), init);
    }

    /** One branch per column. */
    static Pipeline coupled(int branches, Lattice lattice, Coupling coupling, Encoder encoder, Kernel... kernels) {
        return new Pipeline(
                IntStream.range(0, branches)
                        .mapToObj(b -> new Branch(
                                "b" + b, List.of(Column.at(b)), lattice, List.of(kernels), new SampleInitialiser()))
                        .toList(),
                coupling,
                encoder,
                new Euclidean());
    }

    static Training training(Pipeline pipeline, Optimiser optimiser, Dataset data) {
        return new Training(progress -> pipeline, optimiser, data, 1, (branch, vectors, names) -> vectors);
    }

    static Trained train(Pipeline pipeline, Optimiser optimiser, Dataset data) {
        return TRAINER.train(training(pipeline, optimiser, data), null, progress -> {});
    }

    static FoldedChain chain(Pipeline pipeline, Optimiser optimiser, Dataset data) {
        return TRAINER.chain(pipeline, train(pipeline, optimiser, data).state(), data.columns());
    }

    static Matrix codebook(Pipeline pipeline, Optimiser optimiser, Dataset data) {
        return train(pipeline, optimiser, data).state().codebooks().get(0);
    }

    static Batch batch(int epochs) {
        return new Batch(epochs, 0, 1, false, 0, null);
    }

    static Online online(int epochs, double rate) {
        return new Online(epochs, Schedule.constant(rate), Schedule.constant(1), false, 0, 1);
    }

    static void assertNeverRises(Trained trained, String measure) {
        for (int e = 1; e < trained.history().size(); e++) {
            double before = trained.history().get(e - 1).get(measure);
            assertThat(trained.history().get(e).get(measure))
                    .as("epoch %d", e)
                    .isLessThanOrEqualTo(before + 1e-12 * Math.abs(before));
        }
    }
}
