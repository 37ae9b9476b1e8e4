package fmc.optimiser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import fmc.api.Matrix;
import fmc.api.chain.Branch;
import fmc.api.chain.Encoder;
import fmc.api.chain.Kernel;
import fmc.api.chain.Lattice;
import fmc.api.chain.Pipeline;
import fmc.api.chain.WinnerTakeAll;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.train.CheapestCodes;
import fmc.api.train.Encoded;
import fmc.api.train.FoldedChain;
import fmc.api.train.Progress;
import fmc.api.train.State;
import fmc.api.train.Trained;
import fmc.api.train.Training;
import fmc.compute.stats.WeightsAndGaps;
import fmc.couplings.Residual;
import fmc.encoders.MinimumDistortion;
import fmc.encoders.Nearest;
import fmc.encoders.Soft;
import fmc.errors.Euclidean;
import fmc.kernels.BinarySymmetric;
import fmc.kernels.Gaussian;
import fmc.lattices.CodeSet;
import fmc.optimiser.encoding.BlockEncoder;
import fmc.optimiser.start.SampleInitialiser;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Residual quantisers, against a list of every tuple of codes and of all that it may be received as. */
class ResidualTest {
    private static Pipeline levels(int count, Lattice lattice, Residual coupling, Encoder encoder, Kernel... kernels) {
        return new Pipeline(
                IntStream.range(0, count)
                        .mapToObj(b -> new Branch(
                                String.valueOf(b), List.of(), lattice, List.of(kernels), new SampleInitialiser()))
                        .toList(),
                coupling,
                encoder,
                new Euclidean());
    }

    private static Pipeline levels(int count, int codes, int beam, int refits, Kernel... kernels) {
        return levels(count, new CodeSet(codes), new Residual(beam, refits), new MinimumDistortion(), kernels);
    }

    private static Matrix rows(boolean gaps) {
        Matrix rows = ProductTest.correlated(150, 5);
        for (int i = 3; gaps && i < rows.values().length; i += 13) {
            rows.values()[i] = Double.NaN;
        }
        return rows;
    }

    /** The error that a tuple of three codes of four gives a row, averaged over all that it may be received as. */
    private static double cost(FoldedChain chain, double[] row, int[] sent) {
        double cost = 0;
        double[][] odds = IntStream.range(0, 3)
                .mapToObj(b -> chain.neighbourhood(b, sent[b]))
                .toArray(double[][]::new);
        for (int t = 0; t < 64; t++) {
            int[] received = {t / 16, t / 4 % 4, t % 4};
            for (int c = 0; c < row.length; c++) {
                double offset = row[c];
                for (int b = 0; b < 3; b++) {
                    offset -= chain.state().codebooks().get(b).get(received[b], c);
                }
                cost += Double.isNaN(offset)
                        ? 0
                        : odds[0][received[0]] * odds[1][received[1]] * odds[2][received[2]] * offset * offset;
            }
        }
        return cost;
    }

    @ParameterizedTest
    @CsvSource({"0, false", "0, true", "0.05, false", "0.05, true"})
    void aBeamThatKeepsEverythingFindsTheCheapestTuplesAndRefitsNeverRise(double flip, boolean gaps) {
        Dataset data = Fixtures.weighted(rows(gaps));
        Pipeline pipeline = flip == 0 ? levels(3, 4, 16, 6) : levels(3, 4, 16, 6, new BinarySymmetric(flip));
        Trained trained = Fixtures.train(pipeline, Fixtures.batch(5), data);
        Fixtures.assertNeverRises(new Trained(trained.state(), trained.history().subList(3, 9), 0), "distortion");

        FoldedChain chain = Fixtures.TRAINER.chain(pipeline, trained.state(), data.columns());
        Block block = data.blocks().get(0);
        int[][] codes = chain.encode(data, block, 1).codes();
        CheapestCodes top = chain.cheapest(data, block, 20).get(0);
        double total = 0;
        for (int r = 0; r < block.rows(); r++) {
            double[] row = block.row(r);
            double[] costs = IntStream.range(0, 64)
                    .mapToDouble(t -> cost(chain, row, new int[] {t / 16, t / 4 % 4, t % 4}))
                    .sorted()
                    .toArray();
            assertThat(cost(chain, row, BlockEncoder.tuple(codes, r))).isCloseTo(costs[0], withinPercentage(1e-9));
            assertThat(cost(chain, row, BlockEncoder.tuple(top.codes()[7], r)))
                    .isCloseTo(costs[7], withinPercentage(1e-9));
            assertThat(top.costs()[19][r]).isCloseTo(costs[19], withinPercentage(1e-3));
            total += block.weight(r) * costs[0];
        }
        assertThat(chain.metrics(data, 1).get("distortion"))
                .isCloseTo(2 * total / WeightsAndGaps.of(data).cells(), withinPercentage(1e-9));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void refitsEndWhereNoVectorCanLowerTheError(boolean gaps) {
        Dataset data = Fixtures.weighted(rows(gaps));
        Pipeline pipeline = levels(3, 4, 16, 150, new BinarySymmetric(0.05));
        FoldedChain chain = Fixtures.chain(pipeline, Fixtures.batch(5), data);
        double least = chain.metrics(data, 1).get("distortion");
        for (int i = 0; i < 2 * 3 * 20; i++) {
            List<Matrix> moved =
                    chain.state().codebooks().stream().map(Matrix::copy).toList();
            moved.get(i / 40).values()[i / 2 % 20] += i % 2 == 0 ? 1e-3 : -1e-3;
            assertThat(Fixtures.TRAINER
                            .chain(pipeline, new State(moved, Map.of()), data.columns())
                            .metrics(data, 1)
                            .get("distortion"))
                    .isGreaterThan(least);
        }
    }

    @Test
    void aBeamOfOneTakesEachLevelsNearestCodeAndAWiderOneDoesBetter() {
        Dataset data = ProductTest.float32(ProductTest.correlated(1000, 40));
        FoldedChain greedy = Fixtures.chain(levels(4, 70, 1, 0), Fixtures.batch(3), data);
        Encoded encoded = greedy.encode(data, data.blocks().get(0), 1);
        for (int r = 0; r < 200; r++) {
            double[] left = data.row(r);
            for (int b = 0; b < 4; b++) {
                Matrix codebook = greedy.state().codebooks().get(b);
                double[] costs = Arrays.stream(codebook.toRows())
                        .mapToDouble(w -> new Euclidean().between(left, w))
                        .toArray();
                int code = encoded.codes()[b][r];
                assertThat(code).isEqualTo(WinnerTakeAll.winner(costs));
                Arrays.setAll(left, c -> left[c] - codebook.get(code, c));
            }
            assertThat(encoded.distances()[r])
                    .isCloseTo(Math.sqrt(new Euclidean().between(left, new double[40])), within(1e-9));
        }
        assertThat(greedy.rewired(levels(4, 70, 8, 0)).metrics(data, 1).get("distortion"))
                .isLessThan(greedy.metrics(data, 1).get("distortion"));
    }

    /** Levels of the digits 0 to 9, at ten powers of ten, write any number to ten places. */
    @Test
    void levelsTooFineForFloat32AreStillSearched() {
        List<Matrix> digits = IntStream.range(0, 10)
                .mapToObj(b -> Fixtures.column(IntStream.range(0, 10)
                        .mapToDouble(k -> (k - 4.5) * Math.pow(10, -b - 1))
                        .toArray()))
                .toList();
        Dataset data = Fixtures.data(
                Fixtures.column(new Random(1).doubles(300, -0.5, 0.5).toArray()));
        FoldedChain chain = Fixtures.TRAINER.chain(levels(10, 10, 4, 0), new State(digits, Map.of()), data.columns());
        assertThat(Arrays.stream(chain.encode(data, data.blocks().get(0), 1).distances())
                        .max()
                        .orElseThrow())
                .isLessThan(0.51e-10);
    }

    @Test
    void aRunResumesFromAnyPointToTheSameModel() {
        Training training = Fixtures.training(
                levels(3, 4, 2, 2, new BinarySymmetric(0.02)),
                new Batch(2, 0, 2, true, 0, null),
                Fixtures.data(rows(false)));
        List<Progress> points = new ArrayList<>();
        Trained whole = Fixtures.TRAINER.train(training, null, points::add);
        assertThat(points.stream().map(Progress::done)).isSorted().endsWith(16L);
        points.forEach(point -> assertThat(Fixtures.TRAINER.train(training, point, progress -> {}))
                .isEqualTo(whole));
    }

    @Test
    void levelsMayBeMapsAndAreThenOrdered() {
        Dataset data = Fixtures.data(Fixtures.gaussian(2000, 1, 1));
        Pipeline pipeline = levels(2, Fixtures.grid(8), new Residual(4, 2), new Nearest(), new Gaussian(1));
        assertThat(Fixtures.chain(pipeline, Fixtures.online(10, 0.5), data).metrics(data, 1))
                .containsEntry("topographicError.0", 0.0)
                .containsEntry("topographicError.1", 0.0);
    }

    @Test
    void theModelIsTheSameOnDiskAndOnAnyThreads() {
        ProductTest.assertSameAnywhere(levels(3, 16, 4, 1), ProductTest.float32(ProductTest.correlated(12_000, 64)));
    }

    @Test
    void levelsRefuseWhatTheyCannotDo() {
        Dataset data = Fixtures.data(rows(false));
        assertThatThrownBy(() -> Fixtures.train(
                        levels(2, new CodeSet(2), new Residual(1, 1), new Soft(1.0)), Fixtures.batch(1), data))
                .hasMessageContaining("pipeline.encoder");
        assertThatThrownBy(() -> Fixtures.train(levels(65, 256, 1, 1), Fixtures.batch(1), data))
                .hasMessageContaining("past the limit");
    }
}
