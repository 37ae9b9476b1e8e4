package fmc.data.transform;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.data.Dataset;
import fmc.api.source.Transform;
import fmc.compute.Summary;
import java.util.Arrays;
import java.util.List;
import org.osgi.service.component.annotations.Component;

@Description("Centres each column and divides it by its standard deviation. A constant column is only centred.")
public record Standardise(
        @Param(
                value =
                        "Whether all columns share one scale, the root mean variance of those that vary; use it when they have one unit",
                otherwise = "false")
        boolean shared)
        implements Transform {
    @Override
    public Learned fit(Dataset data) {
        Summary summary = Summary.of(data);
        double[] scale = new double[data.width()];
        double length = 0;
        int varying = 0;
        for (int c = 0; c < scale.length; c++) {
            scale[c] = 1;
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
            Arrays.fill(scale, length / Math.sqrt(varying));
        }
        return Affine.learned(summary.mean(), scale);
    }

    @Override
    public Mapping mapping(List<String> columns, Learned learned) {
        return Affine.of(columns, learned);
    }

    @Component
    @Stage(kind = Kind.TRANSFORM, type = "standardise")
    public static final class Provider implements StageProvider {}
}
