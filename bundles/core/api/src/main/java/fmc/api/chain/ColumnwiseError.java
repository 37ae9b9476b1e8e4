package fmc.api.chain;

import org.osgi.annotation.versioning.ConsumerType;

/** An error that is a sum over columns, so that missing values can be left out of it. */
@ConsumerType
public interface ColumnwiseError extends ErrorFunction {
    /** One column's error. */
    double inColumn(double x, double reconstruction);

    @Override
    default double between(double[] x, double[] reconstruction) {
        double sum = 0;
        for (int c = 0; c < x.length; c++) {
            if (!Double.isNaN(x[c])) {
                sum += inColumn(x[c], reconstruction[c]);
            }
        }
        return sum;
    }
}
