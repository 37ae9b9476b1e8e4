package fmc.optimiser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fmc.api.Matrix;
import fmc.api.chain.Branch;
import fmc.api.chain.Coupling;
import fmc.api.chain.Encoder;
import fmc.api.chain.Kernel;
import fmc.api.chain.Lattice;
import fmc.api.chain.Pipeline;
import fmc.api.chain.RotationCoupling;
import fmc.api.chain.WinnerTakeAll;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Residence;
import fmc.api.data.Runner;
import fmc.api.train.Encoded;
import fmc.api.train.FoldedChain;
import fmc.api.train.Trained;
import fmc.compute.linalg.MatrixProducts;
import fmc.compute.stats.ColumnStatistics;
import fmc.couplings.Independent;
import fmc.couplings.Rotation;
import fmc.encoders.MinimumDistortion;
import fmc.encoders.Soft;
import fmc.errors.Euclidean;
import fmc.kernels.BinarySymmetric;
import fmc.lattices.CodeSet;
import fmc.local.LocalRunner;
import fmc.optimiser.start.SampleInitialiser;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Codebooks that share the columns out, with and without a rotation. */
class ProductTest {
    static Pipeline shared(int count, Lattice lattice, Coupling coupling, Encoder encoder, Kernel... kernels) {
        return new Pipeline(
                IntStream.range(0, count)
                        .mapToObj(b -> new Branch(
                                String.valueOf(b),
                                List.of(),
                                lattice,
                                List.of(kernels),
                                new SampleInitialiser(),
                                new Branch.Share(b, count)))
                        .toList(),
                coupling,
                encoder,
                new Euclidean());
    }

    private static Pipeline rotated(int count, int codes, Kernel... kernels) {
        return shared(count, new CodeSet(codes), new Rotation(), new MinimumDistortion(), kernels);
    }

    static Matrix correlated(int rows, int columns) {
        return MatrixProducts.of(Fixtures.positive(rows, columns, 1), Fixtures.gaussian(columns, columns, 2));
    }

    static Dataset float32(Matrix rows) {
        Dataset wide = Fixtures.data(rows);
        return wide.view(
                wide.columns(),
                block -> Block.of(block.first(), block.rows(), block.width(), new float[block.doubles().length])
                        .withValues(block.width(), block.doubles()));
    }

    /** Rows on disk and three threads must give the bits that rows in memory and one thread give. */
    static void assertSameAnywhere(Pipeline pipeline, Dataset data) {
        try (Runner cramped = new LocalRunner(3, 0)) {
            Dataset streamed = new Dataset(
                    data.columns(), cramped.keep((runner, runs) -> data.blocks().forEach(runs)));
            assertThat(streamed.store().residence()).isEqualTo(Residence.DISK);
            Dataset serial = new Dataset(data.columns(), data.blocks(), Runner.serial());
            FoldedChain expected = Fixtures.chain(pipeline, Fixtures.batch(2), serial);
            FoldedChain actual = Fixtures.chain(pipeline, Fixtures.batch(2), streamed);
            assertThat(actual.state()).isEqualTo(expected.state());
            assertThat(actual.metrics(streamed, 1)).isEqualTo(expected.metrics(serial, 1));
        }
    }

    @Test
    void theFirstBranchesTakeTheColumnsThatAreOver() {
        List<String> names = List.of("a", "b", "c", "d", "e", "f", "g", "h");
        assertThat(rotated(3, 2).branches().stream().map(branch -> String.join("", branch.namesIn(names))))
                .containsExactly("abc", "def", "gh");
    }

    /** A square's corners are two bits, but only along its own sides. */
    @Test
    void aRotationFindsTheSidesOfATiltedSquare() {
        Matrix corners = Matrix.byRow(40, r -> {
            double angle = 0.4 + r * Math.PI / 2;
            return new double[] {100 + Math.cos(angle), Math.sin(angle) - 7};
        });
        Dataset data = Fixtures.data(corners);
        List<Branch> halves = IntStream.range(0, 2)
                .mapToObj(b -> new Branch(
                        "b" + b,
                        List.of(),
                        new CodeSet(2),
                        List.of(),
                        Fixtures.given(Fixtures.column(b == 0 ? 99.5 : -7.5, b == 0 ? 100.5 : -6.5)),
                        new Branch.Share(b, 2)))
                .toList();
        Pipeline plain = new Pipeline(halves, new Independent(), new MinimumDistortion(), new Euclidean());
        Pipeline turned = new Pipeline(halves, new Rotation(), new MinimumDistortion(), new Euclidean());
        assertThat(Fixtures.train(plain, Fixtures.batch(40), data).objective()).isGreaterThan(0.1);
        assertThat(Fixtures.train(turned, Fixtures.batch(40), data).objective()).isLessThan(1e-12);
    }

    @Test
    void theRotationStaysOrthogonalAndNeverRaisesTheObjective() {
        Dataset data = Fixtures.weighted(correlated(1500, 7));
        Trained noisy = Fixtures.train(rotated(3, 8, new BinarySymmetric(0.03)), Fixtures.batch(15), data);
        Fixtures.assertNeverRises(noisy, "distortion");
        Fixtures.assertNeverRises(
                Fixtures.train(shared(3, new CodeSet(4), new Rotation(), new Soft(0.2)), Fixtures.batch(8), data),
                "freeEnergy");
        Matrix rotation = noisy.state().learned().get(RotationCoupling.ROTATION);
        double[] identity =
                IntStream.range(0, 49).mapToDouble(i -> i % 8 == 0 ? 1 : 0).toArray();
        assertThat(MatrixProducts.of(rotation, rotation.transpose()).values()).containsExactly(identity, within(1e-13));
        assertThat(rotation.get(0, 0)).isLessThan(0.999);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e3, 1e9})
    void aRotationThatOvershootsIsNotThrownByRowsFarFromTheOrigin(double shift) {
        Matrix rows = correlated(1500, 8);
        double near = Fixtures.train(rotated(2, 8), new Batch(15, 0, 1, false, 0, null, 1.9), Fixtures.data(rows))
                .objective();
        Arrays.setAll(rows.values(), i -> rows.values()[i] + shift);
        assertThat(Fixtures.train(rotated(2, 8), new Batch(15, 0, 1, false, 0, null, 1.9), Fixtures.data(rows))
                        .objective())
                .isCloseTo(near, within(0.02 * near));
    }

    @Test
    void aRowGetsTheTupleWhoseSummandsAddUpNearest() {
        Matrix rows = correlated(300, 5);
        for (Dataset data : List.of(Fixtures.data(rows), float32(rows))) {
            FoldedChain chain = Fixtures.chain(rotated(2, 6), Fixtures.batch(5), data);
            Encoded encoded = chain.encode(data, data.blocks().get(0), 1);
            for (int r = 0; r < rows.rows(); r++) {
                double[] row = data.row(r);
                double[] errors = IntStream.range(0, 36)
                        .mapToDouble(t -> IntStream.range(0, 5)
                                .mapToDouble(c -> Math.pow(
                                        row[c]
                                                - chain.summands(0).get(t / 6, c)
                                                - chain.summands(1).get(t % 6, c),
                                        2))
                                .sum())
                        .toArray();
                int best = WinnerTakeAll.winner(errors);
                assertThat(6 * encoded.codes()[0][r] + encoded.codes()[1][r]).isEqualTo(best);
                assertThat(encoded.distances()[r]).isCloseTo(Math.sqrt(errors[best]), within(1e-4));
            }
        }
    }

    @Test
    void overshootNeedsFewerEpochsAndEndsAtTheCentroids() {
        Dataset data = Fixtures.data(Fixtures.gaussian(4000, 6, 1));
        Pipeline pipeline = Fixtures.quantiser(32, new SampleInitialiser());
        Trained quick = Fixtures.train(pipeline, new Batch(20, 0, 1, false, 0, null, 1.8), data);
        Fixtures.assertNeverRises(quick, "distortion");
        assertThat(quick.objective())
                .isLessThan(Fixtures.train(pipeline, Fixtures.batch(25), data).objective());
        assertThat(Fixtures.codebook(
                                Fixtures.quantiser(1, new SampleInitialiser()),
                                new Batch(3, 0, 1, false, 0, null, 1.8),
                                data)
                        .values())
                .containsExactly(ColumnStatistics.of(data).mean(), within(1e-12));
    }

    @Test
    void theModelIsTheSameOnDiskAndOnAnyThreads() {
        Dataset data = float32(correlated(12_000, 64));
        assertSameAnywhere(shared(3, new CodeSet(16), new Independent(), new MinimumDistortion()), data);
        assertSameAnywhere(rotated(3, 16, new BinarySymmetric(0.01)), data);
    }

    @Test
    void aRotationRefusesWhatItCannotDo() {
        Matrix rows = correlated(50, 4);
        assertThatThrownBy(() -> Fixtures.train(rotated(5, 2), Fixtures.batch(1), Fixtures.data(rows)))
                .hasMessageContainingAll("pipeline.branches", "at most 4");
        assertThatThrownBy(() -> Fixtures.train(rotated(2, 2), Fixtures.online(1, 0.1), Fixtures.data(rows)))
                .hasMessageContaining("batch");
        rows.set(3, 1, Double.NaN);
        assertThatThrownBy(() -> Fixtures.train(rotated(2, 2), Fixtures.batch(1), Fixtures.data(rows)))
                .hasMessageContaining("missing values");
    }
}
