package fmc.api.chain;

import java.util.Optional;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * The stage that says how far a reconstruction is from a row. {@link #between} alone is enough to train;
 * {@link CentroidError}, {@link ColumnwiseError}, {@link FactoredError}, {@link BregmanError}, {@link AbsoluteError}
 * and {@link SquaredError} declare structure that makes it faster. Rows that do not fit in memory need a factored or a
 * Bregman error.
 */
@ConsumerType
public interface ErrorFunction {
    /** d(x, x′): finite, and with neither array changed. */
    double between(double[] x, double[] reconstruction);

    /**
     * What is wrong with a vector outside this error's domain, as in "needs values above 0". NaN is a missing value.
     */
    default Optional<String> objection(double[] x) {
        return Optional.empty();
    }
}
