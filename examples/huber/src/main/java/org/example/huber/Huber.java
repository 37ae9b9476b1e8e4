package org.example.huber;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.CentroidError;
import fmc.api.chain.ColumnwiseError;
import java.util.Arrays;
import org.osgi.service.component.annotations.Component;

@Description("Huber's error: squared up to delta and linear beyond, so that an outlier pulls no harder than any far row.")
public record Huber(
        @Param(value = "The difference at which the error turns linear", otherwise = "1", above = 0) double delta)
        implements ColumnwiseError, CentroidError {
    @Override
    public double inColumn(double x, double reconstruction) {
        double size = Math.abs(x - reconstruction);
        return size <= delta ? size * size : delta * (2 * size - delta);
    }

    @Override
    public double[] centroid(double[][] rows, double[] weights) {
        double[] centroid = new double[rows[0].length];
        Arrays.setAll(centroid, column -> balance(rows, weights, column));
        return centroid;
    }

    /** Bisects for the value at which the rows' pulls, each clipped to delta, cancel. NaN if no row has the column. */
    private double balance(double[][] rows, double[] weights, int column) {
        var values = Arrays.stream(rows).mapToDouble(row -> row[column]).filter(x -> !Double.isNaN(x)).summaryStatistics();
        double low = values.getMin();
        double high = values.getMax();
        while (high - low > 1e-12 * (delta + Math.abs(low))) {
            double middle = low / 2 + high / 2;
            double pull = 0;
            for (int r = 0; r < rows.length; r++) {
                if (!Double.isNaN(rows[r][column])) {
                    pull += weights[r] * Math.max(-delta, Math.min(delta, rows[r][column] - middle));
                }
            }
            if (pull > 0) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return low / 2 + high / 2;
    }

    @Component
    @Stage(kind = Kind.ERROR, type = "huber")
    public static final class Provider implements StageProvider {}
}
