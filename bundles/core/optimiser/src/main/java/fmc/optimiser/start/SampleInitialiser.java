package fmc.optimiser.start;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Matrix;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.Initialiser;
import fmc.api.data.Dataset;
import fmc.compute.stats.ColumnStatistics;
import fmc.optimiser.costs.GapFilling;
import java.util.List;
import org.osgi.service.component.annotations.Component;

@Description("Starts from rows drawn by weight, none twice while any is left.")
public record SampleInitialiser() implements Initialiser {
    @Override
    public Matrix codebook(Start start) {
        Dataset data = start.data();
        Matrix codebook = new Matrix(start.lattice().size(), data.width());
        double[] mean = ColumnStatistics.of(data).mean();
        List<double[]> rows =
                data.pick(WeightedReservoir.draw(data, codebook.rows(), start.seed(), () -> WeightedReservoir::weights)
                        .rows());
        for (int j = 0; j < codebook.rows(); j++) {
            codebook.setRow(j, GapFilling.filled(rows.get(j % rows.size()), mean));
        }
        return codebook;
    }

    @Component
    @Stage(kind = Kind.INITIALISER, type = "sample")
    public static final class Provider implements StageProvider {}
}
