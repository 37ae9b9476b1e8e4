package fmc.api.chain;

import org.osgi.annotation.versioning.ConsumerType;

/** An encoder that looks only at what each code would cost a row. */
@ConsumerType
public interface CostEncoder extends Encoder {
    /** Writes every P(k|x); they sum to 1. */
    void encode(double[] costs, double[] probabilities);

    /**
     * Whether a code's cost is the error to expect after the kernels, e_k(x) = Σ_j P(j|k) d(x, w_j). If not, it is d(x,
     * w_k), as in Kohonen's map, which needs a square kernel. Luttrell (1994), equations 30 and 21.
     */
    default boolean seesKernel() {
        return true;
    }

    /** Whether each presentation of a row draws one code from P(k|x), instead of sharing the row among them. */
    default boolean draws() {
        return false;
    }
}
