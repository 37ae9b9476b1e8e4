package fmc.encoders;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Matrix;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.ParametricEncoder;
import org.osgi.service.component.annotations.Component;

/** P(k|x) = s_k / Σ s, with s_k = 1 / (1 + exp(−a_k·x − b_k)). A row of weights is a_k, then b_k. */
@Description(
        "A normalised sigmoid of a linear function per code, for the gradient optimiser: the multi-sample quantiser.")
public record Sigmoid(
        @Param(value = "How many codes are drawn; their reference vectors are averaged", otherwise = "1", min = 1)
        int samples)
        implements ParametricEncoder {
    /** Small sigmoids are exponentials, so these weights start P(k|x) near exp(−‖x − centre_k‖²). */
    @Override
    public Matrix start(Matrix centres) {
        int width = centres.columns();
        Matrix weights = new Matrix(centres.rows(), width + 1);
        for (int k = 0; k < centres.rows(); k++) {
            double bias = -width;
            for (int c = 0; c < width; c++) {
                weights.set(k, c, 2 * centres.get(k, c));
                bias -= centres.get(k, c) * centres.get(k, c);
            }
            weights.set(k, width, bias);
        }
        return weights;
    }

    @Override
    public void encode(Matrix weights, double[] row, double[] probabilities) {
        // Normalising −log s as a soft encoder's costs survives sigmoids that all underflow.
        double[] costs = new double[probabilities.length];
        for (int k = 0; k < costs.length; k++) {
            double activation = activation(weights, k, row);
            costs[k] = Math.max(-activation, 0) + Math.log1p(Math.exp(-Math.abs(activation)));
        }
        new Soft(1).encode(costs, probabilities);
    }

    /** The slope along activation k is P(k|x) (1 − s_k) (slopes_k − their mean under P). */
    @Override
    public void addGradient(Matrix weights, double[] row, double[] probabilities, double[] slopes, Matrix gradient) {
        double mean = 0;
        for (int k = 0; k < slopes.length; k++) {
            mean += probabilities[k] * slopes[k];
        }
        for (int k = 0; k < slopes.length; k++) {
            double slope = probabilities[k] * (slopes[k] - mean) / (1 + Math.exp(activation(weights, k, row)));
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

    @Component
    @Stage(kind = Kind.ENCODER, type = "sigmoid")
    public static final class Provider implements StageProvider {}
}
