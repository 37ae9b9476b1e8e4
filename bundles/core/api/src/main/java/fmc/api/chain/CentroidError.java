package fmc.api.chain;

import org.osgi.annotation.versioning.ConsumerType;

/** An error that knows its best reconstruction of a set of rows. Without one, it is found numerically. */
@ConsumerType
public interface CentroidError extends ErrorFunction {
    /** The w that minimises Σ_i weights_i d(rows_i, w), with NaN in a column that no row has. Weights are above 0. */
    double[] centroid(double[][] rows, double[] weights);
}
