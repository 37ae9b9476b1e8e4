package fmc.conformance;

import fmc.api.Matrix;
import fmc.api.chain.CostEncoder;
import fmc.api.chain.Encoder;
import fmc.api.chain.FreeEnergyEncoder;
import fmc.api.chain.ParametricEncoder;
import fmc.api.chain.TableEncoder;
import fmc.api.chain.WinnerTakeAll;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

final class EncoderChecks {
    private static final int CODES = 6;

    private EncoderChecks() {}

    static void of(Checks checks, Encoder encoder) {
        Expect.that(
                encoder instanceof CostEncoder
                        || encoder instanceof TableEncoder
                        || encoder instanceof ParametricEncoder,
                "implement CostEncoder, TableEncoder or ParametricEncoder");
        checks.as(encoder, CostEncoder.class, EncoderChecks::ofCosts);
        checks.as(encoder, TableEncoder.class, EncoderChecks::ofTable);
        checks.as(encoder, ParametricEncoder.class, EncoderChecks::ofWeights);
    }

    /** Ordinary costs, then ties, a perfect fit, one code, and costs whose exponentials underflow. */
    private static List<double[]> costs() {
        List<double[]> costs =
                new ArrayList<>(List.of(TrialInputs.uniform(20, CODES, 0, 5).toRows()));
        costs.addAll(List.of(
                new double[] {2, 1, 1}, new double[] {0, 0}, new double[] {3, 0, 1}, new double[] {4}, new double[] {
                    1e6 + 1, 1e6, 1e12
                }));
        return costs;
    }

    private static void ofCosts(Checks checks, CostEncoder encoder) {
        checks.finiteAndRepeatable(
                "probabilities",
                () -> costs().stream()
                        .flatMapToDouble(row -> Arrays.stream(encode(encoder, row)))
                        .toArray());
        checks.that(
                "rows sum to 1",
                () -> costs().forEach(row ->
                        Expect.probabilities("P(k|x) for the costs " + Arrays.toString(row), encode(encoder, row))));
        checks.that(
                "the costs are untouched",
                () -> costs().forEach(row -> Expect.untouched(() -> encode(encoder, row), row)));
        if (encoder instanceof WinnerTakeAll) {
            checks.that(
                    "the cheapest code takes all, the lowest on a tie",
                    () -> costs().forEach(row -> {
                        int winner = WinnerTakeAll.winner(row);
                        Expect.close("the winner's probability", encode(encoder, row)[winner], 1, 0);
                    }));
        }
        if (encoder instanceof FreeEnergyEncoder free) {
            checks.finiteAndRepeatable(
                    "free energies",
                    () -> costs().stream()
                            .mapToDouble(row -> free.freeEnergy(row, encode(free, row)))
                            .toArray());
        }
    }

    /** Callers reuse the array of probabilities, so it starts full of rubbish. */
    private static double[] encode(CostEncoder encoder, double[] costs) {
        double[] probabilities = new double[costs.length];
        Arrays.fill(probabilities, 7);
        encoder.encode(costs, probabilities);
        return probabilities;
    }

    private static void ofTable(Checks checks, TableEncoder encoder) {
        Supplier<Matrix> table = () -> encoder.start(20, CODES, new SplittableRandom(TrialInputs.SEED));
        checks.finiteAndRepeatable("starting tables", () -> table.get().values());
        checks.that("rows sum to 1", () -> {
            Expect.shape("the table", table.get(), 20, CODES);
            Stream.of(table.get().toRows()).forEach(row -> Expect.probabilities("a row", row));
        });
    }

    private static void ofWeights(Checks checks, ParametricEncoder encoder) {
        Supplier<Matrix> start =
                () -> encoder.start(TrialInputs.uniform(CODES, TrialInputs.WIDTH, -1, 1), TrialInputs.WIDTH);
        Supplier<Stream<double[]>> rows =
                () -> Stream.of(TrialInputs.uniform(8, TrialInputs.WIDTH, -2, 2).toRows());
        checks.finiteAndRepeatable(
                "probabilities",
                () -> rows.get()
                        .flatMapToDouble(row -> Arrays.stream(encode(encoder, start.get(), row)))
                        .toArray());
        checks.that(
                "rows sum to 1",
                () -> rows.get().forEach(row -> Expect.probabilities("P(k|x)", encode(encoder, start.get(), row))));
        Matrix weights = start.get();
        checks.that(
                "the weights and the row are untouched",
                () -> rows.get()
                        .forEach(row -> Expect.untouched(() -> encode(encoder, weights, row), row, weights.values())));
        checks.that(
                "the gradient agrees with finite differences",
                () -> rows.get().forEach(row -> gradient(encoder, start.get(), row)));
    }

    private static double[] encode(ParametricEncoder encoder, Matrix weights, double[] row) {
        double[] probabilities = new double[CODES];
        encoder.encode(weights, row, probabilities);
        return probabilities;
    }

    private static void gradient(ParametricEncoder encoder, Matrix weights, double[] row) {
        double step = 1e-5;
        double[] slopes = TrialInputs.uniform(1, CODES, -1, 1).values();
        Matrix gradient = new Matrix(weights.rows(), weights.columns());
        Arrays.fill(gradient.values(), 1);
        encoder.addGradient(weights, row, encode(encoder, weights, row), slopes.clone(), gradient);
        for (int i = 0; i < weights.values().length; i++) {
            double difference = 0;
            for (int sign : new int[] {1, -1}) {
                Matrix moved = weights.copy();
                moved.values()[i] += sign * step;
                difference += sign * TrialInputs.dot(slopes, encode(encoder, moved, row));
            }
            Expect.close("what it adds for weight " + i, gradient.values()[i] - 1, difference / (2 * step), 1e-6);
        }
    }
}
