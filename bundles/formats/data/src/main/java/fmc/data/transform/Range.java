package fmc.data.transform;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.data.Dataset;
import fmc.api.source.Transform;
import fmc.compute.stats.ColumnStatistics;
import java.util.Arrays;
import java.util.List;
import org.osgi.service.component.annotations.Component;

@Description(
        "Maps each column's least and greatest training values to 0 and 1. A constant column is only shifted to 0.")
public record Range(
        @Param(value = "Whether all columns share one least and one greatest value", otherwise = "false")
        boolean shared)
        implements Transform {
    @Override
    public Learned fit(Dataset data) {
        ColumnStatistics summary = ColumnStatistics.of(data);
        double least = Arrays.stream(summary.min()).min().orElse(0);
        double greatest = Arrays.stream(summary.max()).max().orElse(0);
        double[] shift = new double[data.width()];
        double[] scale = new double[data.width()];
        for (int c = 0; c < shift.length; c++) {
            double low = shared ? least : summary.min()[c];
            double high = shared ? greatest : summary.max()[c];
            shift[c] = low <= high ? low : 0;
            scale[c] = low < high ? Math.min(high - low, Double.MAX_VALUE) : 1;
        }
        return Affine.learned(shift, scale);
    }

    @Override
    public Mapping mapping(List<String> columns, Learned learned) {
        return Affine.of(columns, learned);
    }

    @Component
    @Stage(kind = Kind.TRANSFORM, type = "range")
    public static final class Provider implements StageProvider {}
}
