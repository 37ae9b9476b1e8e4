package fmc.api.chain;

import org.osgi.annotation.versioning.ConsumerType;

/** The squared Euclidean distance. An error that declares this gets the fast search for best-matching codes. */
@ConsumerType
public interface SquaredError extends BregmanError {
    @Override
    default double potential(double x) {
        return x * x;
    }

    @Override
    default double slope(double x) {
        return 2 * x;
    }

    @Override
    default double inColumn(double x, double reconstruction) {
        return (x - reconstruction) * (x - reconstruction);
    }
}
