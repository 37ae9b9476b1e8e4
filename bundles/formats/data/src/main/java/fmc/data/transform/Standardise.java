package fmc.data.transform;

import fmc.api.Column;
import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.data.Dataset;
import fmc.api.source.Transform;
import fmc.compute.stats.ColumnStatistics;
import fmc.compute.stats.ExtremeOutliers;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

@Description("Centres each column and divides it by its standard deviation. A constant column is only centred.")
public record Standardise(
        @Param(
                value =
                        "Whether all columns share one scale, the root mean variance of those that vary; use it when they have one unit",
                otherwise = "false")
        boolean shared,

        @Param(value = FittedStateChecks.COLUMNS, otherwise = "null") @Nullable
        List<Column> columns,

        @Param(
                value = "Whether a few wild values, far from all others, are left out of a column's mean and deviation",
                otherwise = "false")
        boolean robust,

        @Param(
                value = "Whether the mean is taken off. Without that, zeros stay zeros and sparse rows stay sparse",
                otherwise = "true")
        boolean centre)
        implements Transform {
    @Override
    public Learned fit(Dataset data) {
        if (robust) {
            InputException.checkUnder("robust", data.store().sample()::checkDense);
        }
        ColumnStatistics summary = robust ? ExtremeOutliers.of(data).rest() : ColumnStatistics.of(data);
        int[] chosen = FittedStateChecks.chosen(columns, data.columns());
        double[] shift = new double[data.width()];
        double[] scale = new double[data.width()];
        Arrays.fill(scale, 1);
        double length = 0;
        int varying = 0;
        for (int c : chosen) {
            shift[c] = centre ? summary.mean()[c] : 0;
            if (summary.min()[c] < summary.max()[c]) {
                double deviation = Math.sqrt(summary.variance()[c]);
                // Where squares leave float64's range, half the span stands in.
                scale[c] = deviation > 0 && Double.isFinite(deviation)
                        ? deviation
                        : Math.max(Double.MIN_VALUE, summary.max()[c] / 2 - summary.min()[c] / 2);
                length = StrictMath.hypot(length, scale[c]);
                varying++;
            }
        }
        if (shared && varying > 0) {
            for (int c : chosen) {
                scale[c] = length / Math.sqrt(varying);
            }
        }
        return Affine.learned(shift, scale);
    }

    @Override
    public Mapping mapping(List<String> names, Learned learned) {
        return Affine.of(names, learned);
    }

    @Component
    @Stage(kind = Kind.TRANSFORM, type = "standardise")
    public static final class Provider implements StageProvider {}
}
