package fmc.optimiser.start;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Matrix;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.Initialiser;
import fmc.api.chain.WinnerTakeAll;
import fmc.api.data.Dataset;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.Simd;
import fmc.compute.stats.BiasedCodebook;
import fmc.compute.stats.ColumnStatistics;
import fmc.optimiser.costs.GapFilling;
import java.util.List;
import org.osgi.service.component.annotations.Component;

@Description("Starts from rows drawn by weight, none twice while any is left.")
public record SampleInitialiser(
        @Param(
                value =
                        "Whether to move them towards the mean, as far as suits rows that were not drawn. With many columns, a whole row can be too far from all others to win any",
                otherwise = "false")
        boolean shrink)
        implements Initialiser {
    private static final int PROBES = 64;
    private static final double LEAST_SPREAD = 0.1;

    /** Starts from the rows themselves. */
    public SampleInitialiser() {
        this(false);
    }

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
        double spread = shrink ? spread(codebook, mean) : 1;
        for (int i = 0; spread < 1 && i < codebook.values().length; i++) {
            codebook.values()[i] += (1 - spread) * (mean[i % mean.length] - codebook.values()[i]);
        }
        return codebook;
    }

    /** The factor about the mean by which some of the drawn rows are best predicted from their nearest among the others. */
    private static double spread(Matrix drawn, double[] mean) {
        BiasedCodebook vectors = new BiasedCodebook(drawn);
        Arithmetic arithmetic = Simd.forWork((double) PROBES * drawn.values().length);
        double[] costs = new double[drawn.rows()];
        double products = 0;
        double squares = 0;
        for (int probe = 0; probe < Math.min(PROBES, drawn.rows()); probe++) {
            vectors.costs(drawn.row(probe), costs, arithmetic);
            costs[probe] = Double.POSITIVE_INFINITY;
            int nearest = WinnerTakeAll.winner(costs);
            for (int c = 0; c < mean.length; c++) {
                double offset = drawn.get(nearest, c) - mean[c];
                products += offset * (drawn.get(probe, c) - mean[c]);
                squares += offset * offset;
            }
        }
        return squares > 0 ? Math.max(LEAST_SPREAD, products / squares) : 1;
    }

    @Component
    @Stage(kind = Kind.INITIALISER, type = "sample")
    public static final class Provider implements StageProvider {}
}
