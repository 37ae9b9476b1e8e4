package fmc.encoders;

import fmc.api.Matrix;
import fmc.api.chain.ParametricEncoder;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * An encoder that normalises one response per code: P(k|x) = s_k / Σ s, where s_k is a function of the activation a_k·x
 * + b_k. A row of weights is a_k, then b_k.
 */
interface ResponseEncoder extends ParametricEncoder {
    String SAMPLES = "How many codes are drawn; their reference vectors are averaged";

    /** The logarithm of the response s. */
    double logResponse(double activation);

    /** Its derivative. */
    double logSlope(double activation);

    /** log(1 + exp(a)), without overflow. */
    static double softplus(double activation) {
        return Math.max(activation, 0) + Math.log1p(Math.exp(-Math.abs(activation)));
    }

    /**
     * Far below zero s is an exponential, so these weights start P(k|x) near exp(−β ‖x − centre_k‖²), with a blur well
     * under the centres' spacing. No activation is above zero, where responses would saturate and codes blend.
     */
    @Override
    default Matrix start(Matrix centres, double reach) {
        int width = centres.columns();
        double[][] points = centres.toRows();
        double spacing = Arrays.stream(points)
                .mapToDouble(a -> Arrays.stream(points)
                        .mapToDouble(b -> squaredDistance(a, b))
                        .filter(d -> d > 0)
                        .min()
                        .orElse(1))
                .average()
                .orElseThrow();
        double beta = 6 / spacing;
        Matrix weights = new Matrix(centres.rows(), width + 1);
        for (int k = 0; k < centres.rows(); k++) {
            for (int c = 0; c < width; c++) {
                weights.set(k, c, 2 * beta * centres.get(k, c));
            }
            weights.set(k, width, -beta * (squaredDistance(points[k], new double[width]) + reach));
        }
        return weights;
    }

    private static double squaredDistance(double[] a, double[] b) {
        return IntStream.range(0, a.length)
                .mapToDouble(c -> (a[c] - b[c]) * (a[c] - b[c]))
                .sum();
    }

    @Override
    default void encode(Matrix weights, double[] row, double[] probabilities) {
        // Normalising −log s as a soft encoder's costs survives responses that all underflow.
        double[] costs = new double[probabilities.length];
        for (int k = 0; k < costs.length; k++) {
            costs[k] = -logResponse(activation(weights, k, row));
        }
        new Soft(1.0).encode(costs, probabilities);
    }

    /** The slope along activation k is P(k|x) (log s)′ (slopes_k − their mean under P). */
    @Override
    default void addGradient(Matrix weights, double[] row, double[] probabilities, double[] slopes, Matrix gradient) {
        double mean = 0;
        for (int k = 0; k < slopes.length; k++) {
            mean += probabilities[k] * slopes[k];
        }
        for (int k = 0; k < slopes.length; k++) {
            double slope = probabilities[k] * (slopes[k] - mean) * logSlope(activation(weights, k, row));
            for (int c = 0; c <= row.length; c++) {
                gradient.set(k, c, gradient.get(k, c) + slope * (c < row.length ? row[c] : 1));
            }
        }
    }

    private static double activation(Matrix weights, int code, double[] row) {
        double sum = weights.get(code, row.length);
        for (int c = 0; c < row.length; c++) {
            sum += weights.get(code, c) * row[c];
        }
        return sum;
    }
}
