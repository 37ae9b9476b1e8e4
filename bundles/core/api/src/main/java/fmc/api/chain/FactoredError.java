package fmc.api.chain;

import java.util.Optional;
import org.osgi.annotation.versioning.ConsumerType;

/** An error that is an inner product, d(x, x′) = f(x)·g(x′), so that it needs only each code's mean of f. */
@ConsumerType
public interface FactoredError extends ErrorFunction {
    /** The row's factors, f(x). */
    double[] left(double[] x);

    /** The reconstruction's factors, g(x′). */
    double[] right(double[] reconstruction);

    /** The w of this width that minimises meanLeft·g(w), or nothing if none does; the reference vector then stays. */
    Optional<double[]> centroid(double[] meanLeft, int width);
}
