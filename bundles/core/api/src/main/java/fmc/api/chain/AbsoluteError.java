package fmc.api.chain;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * The sum of absolute differences, whose centroid is each column's median. An error that declares this gets fast paths
 * for both.
 */
@ConsumerType
public interface AbsoluteError extends ColumnwiseError, CentroidError {
    @Override
    default double inColumn(double x, double reconstruction) {
        return Math.abs(x - reconstruction);
    }
}
