package fmc.conformance;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.chain.AbsoluteError;
import fmc.api.chain.BregmanError;
import fmc.api.chain.CentroidError;
import fmc.api.chain.ColumnwiseError;
import fmc.api.chain.ErrorFunction;
import fmc.api.chain.FactoredError;
import fmc.api.chain.SquaredError;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An error is tried on rows inside its domain, at the first width that it accepts. */
record ErrorChecks(ErrorFunction error, Matrix sample) {
    private static final int ROWS = 9;

    static void of(Checks checks, ErrorFunction error) {
        ErrorChecks on = new ErrorChecks(error, sampleFor(error));
        checks.finiteAndRepeatable("errors", on::errors);
        checks.that(
                "the vectors are untouched",
                () -> on.pairs((x, w) -> Expect.untouched(() -> error.between(x, w), x, w)));
        if (error instanceof ColumnwiseError columnwise) {
            checks.that(
                    "it is the sum of its columns, less the missing ones",
                    () -> on.pairs((x, w) -> sumsColumns(columnwise, x, w)));
        }
        if (error instanceof BregmanError bregman) {
            checks.that(
                    "it is the Bregman divergence of a convex potential",
                    () -> on.pairs((x, w) -> divergence(bregman, x[0], w[0])));
        }
        if (error instanceof AbsoluteError absolute) {
            checks.that(
                    "it is the absolute difference",
                    () -> on.pairs((x, w) -> Expect.close(
                            "a column's error",
                            absolute.inColumn(x[0], w[0]),
                            Math.abs(x[0] - w[0]),
                            Expect.ROUNDING)));
        }
        if (error instanceof SquaredError squared) {
            checks.that(
                    "it is the squared distance",
                    () -> on.pairs((x, w) -> Expect.close(
                            "a column's error",
                            squared.inColumn(x[0], w[0]),
                            (x[0] - w[0]) * (x[0] - w[0]),
                            Expect.ROUNDING)));
        }
        if (error instanceof FactoredError factored) {
            checks.that(
                    "it is the inner product of its factors",
                    () -> on.pairs((x, w) -> Expect.close(
                            "left(x) . right(w)",
                            TrialInputs.dot(factored.left(x), factored.right(w)),
                            error.between(x, w),
                            Expect.ROUNDING)));
            checks.that(
                    "no vector beats the factors' centroid",
                    () -> on.centroidOf(factored).ifPresent(on::isLeast));
        }
        if (error instanceof CentroidError centred) {
            checks.finiteAndRepeatable("centroids", () -> centred.centroid(on.rows(), weights()));
            checks.that("the centroid's rows are untouched", () -> {
                double[][] rows = on.rows();
                double[] weights = weights();
                Expect.untouched(
                        () -> centred.centroid(rows, weights),
                        Stream.concat(Stream.of(rows), Stream.of(weights)).toArray(double[][]::new));
            });
            checks.that("no vector beats the centroid", () -> on.isLeast(centred.centroid(on.rows(), weights())));
        }
    }

    private static Matrix sampleFor(ErrorFunction error) {
        List<Matrix> candidates = IntStream.concat(IntStream.rangeClosed(TrialInputs.WIDTH, 64), IntStream.of(2, 1))
                .boxed()
                .flatMap(width -> Stream.of(
                        TrialInputs.uniform(ROWS, width, -3, 3),
                        TrialInputs.uniform(ROWS, width, 0.1, 4),
                        TrialInputs.uniform(ROWS, width, 0.05, 0.95)))
                .toList();
        return Expect.accepted(
                        candidates,
                        sample -> Stream.of(sample.toRows())
                                .forEach(row -> error.objection(row).ifPresent(objection -> {
                                    throw new InputException(objection);
                                })))
                .get(0);
    }

    private static double[] weights() {
        return TrialInputs.uniform(ROWS, 1, 0.2, 3).values();
    }

    private double[][] rows() {
        return sample.toRows();
    }

    private void pairs(BiConsumer<double[], double[]> check) {
        for (int pair = 0; pair < ROWS * ROWS; pair++) {
            check.accept(sample.row(pair / ROWS), sample.row(pair % ROWS));
        }
    }

    private double[] errors() {
        return IntStream.range(0, ROWS * ROWS)
                .mapToDouble(pair -> error.between(sample.row(pair / ROWS), sample.row(pair % ROWS)))
                .toArray();
    }

    private static void sumsColumns(ColumnwiseError error, double[] x, double[] w) {
        double rest = IntStream.range(1, x.length)
                .mapToDouble(c -> error.inColumn(x[c], w[c]))
                .sum();
        Expect.close("the error", error.between(x, w), rest + error.inColumn(x[0], w[0]), Expect.ROUNDING);
        x[0] = Double.NaN;
        Expect.close("the error with a missing value", error.between(x, w), rest, Expect.ROUNDING);
    }

    private static void divergence(BregmanError error, double x, double w) {
        double step = 1e-6;
        Expect.close(
                "the slope at " + w,
                error.slope(w),
                (error.potential(w + step) - error.potential(w - step)) / (2 * step),
                1e-5);
        double divergence = error.potential(x) - error.potential(w) - error.slope(w) * (x - w);
        Expect.close("a column's error", error.inColumn(x, w), divergence, Expect.ROUNDING);
        Expect.that(divergence >= -Expect.ROUNDING, "the potential is not convex between " + x + " and " + w);
    }

    private Optional<double[]> centroidOf(FactoredError factored) {
        double[] weights = weights();
        double total = Arrays.stream(weights).sum();
        double[] mean = new double[factored.left(sample.row(0)).length];
        for (int r = 0; r < ROWS; r++) {
            double[] left = factored.left(sample.row(r));
            for (int i = 0; i < mean.length; i++) {
                mean[i] += weights[r] / total * left[i];
            }
        }
        return factored.centroid(mean, sample.columns());
    }

    /** The rivals are the rows themselves, and steps of several lengths along each column. */
    private void isLeast(double[] centroid) {
        Expect.close("its length", centroid.length, sample.columns(), 0);
        List<double[]> rivals = new ArrayList<>(List.of(rows()));
        for (int c = 0; c < centroid.length; c++) {
            for (double step : new double[] {-1, -0.1, -0.01, 0.01, 0.1, 1}) {
                double[] rival = centroid.clone();
                rival[c] += step;
                rivals.add(rival);
            }
        }
        double least = total(centroid);
        Expect.finite(least);
        for (double[] rival : rivals) {
            if (error.objection(rival).isEmpty() && total(rival) < least - 1e-7 * Math.max(1, Math.abs(least))) {
                throw new AssertionError("its total error is " + least + ", and that of " + Arrays.toString(rival)
                        + " is " + total(rival));
            }
        }
    }

    private double total(double[] reconstruction) {
        return TrialInputs.dot(
                weights(),
                Stream.of(rows())
                        .mapToDouble(x -> error.between(x, reconstruction))
                        .toArray());
    }
}
