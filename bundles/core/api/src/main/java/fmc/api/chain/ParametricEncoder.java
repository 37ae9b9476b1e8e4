package fmc.api.chain;

import fmc.api.Matrix;
import org.osgi.annotation.versioning.ConsumerType;

/** P(k|x) as a smooth function of the row, with weights that are trained by gradient. It sees standardised rows. */
@ConsumerType
public interface ParametricEncoder extends Encoder {
    /** How many codes are drawn for a row; their reference vectors are averaged. */
    default int samples() {
        return 1;
    }

    /**
     * Starting weights.
     *
     * @param centres for each code, a standardised vector near which it should be likely
     * @param reach the greatest squared length of a standardised row
     */
    Matrix start(Matrix centres, double reach);

    /** Writes every P(k|x); they sum to 1. */
    void encode(Matrix weights, double[] row, double[] probabilities);

    /** Adds Σ_k slopes_k ∂P(k|x)/∂weights to the gradient, given what {@link #encode} wrote. */
    void addGradient(Matrix weights, double[] row, double[] probabilities, double[] slopes, Matrix gradient);
}
