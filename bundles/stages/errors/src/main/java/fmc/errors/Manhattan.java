package fmc.errors;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.AbsoluteError;
import org.osgi.service.component.annotations.Component;

@Description("The sum of absolute differences. Its centroid is each column's weighted median.")
public record Manhattan() implements AbsoluteError {
    @Override
    public double[] centroid(double[][] rows, double[] weights) {
        double[] centroid = new double[rows[0].length];
        double[] values = new double[rows.length];
        double[] shares = new double[rows.length];
        for (int c = 0; c < centroid.length; c++) {
            int count = 0;
            for (int r = 0; r < rows.length; r++) {
                if (!Double.isNaN(rows[r][c])) {
                    values[count] = rows[r][c];
                    shares[count++] = weights[r];
                }
            }
            centroid[c] = count == 0 ? Double.NaN : WeightedMedian.of(values, shares, count);
        }
        return centroid;
    }

    @Component
    @Stage(kind = Kind.ERROR, type = "manhattan")
    public static final class Provider implements StageProvider {}
}
