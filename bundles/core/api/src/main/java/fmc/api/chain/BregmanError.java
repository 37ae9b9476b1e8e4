package fmc.api.chain;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * A Bregman divergence: a sum over columns of φ(x) − φ(x′) − φ′(x′)(x − x′), for a convex φ. Its centroid is the mean.
 */
@ConsumerType
public interface BregmanError extends ColumnwiseError {
    /** The convex function φ. */
    double potential(double x);

    /** Its derivative φ′. */
    double slope(double x);

    @Override
    default double inColumn(double x, double reconstruction) {
        return potential(x) - potential(reconstruction) - slope(reconstruction) * (x - reconstruction);
    }
}
