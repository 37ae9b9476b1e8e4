package fmc.optimiser.start;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Matrix;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.Initialiser;
import fmc.api.chain.Lattice;
import fmc.compute.linalg.MatrixProducts;
import fmc.compute.linalg.PrincipalAxes;
import fmc.compute.stats.ColumnStatistics;
import java.util.Arrays;
import java.util.Comparator;
import org.osgi.service.component.annotations.Component;

@Description(
        "Lays the lattice over the data's principal axes, its longest side along the first, one standard deviation each way. It is not random.")
public record PcaInitialiser() implements Initialiser {
    @Override
    public Matrix codebook(Start start) {
        Lattice lattice = start.lattice();
        double[][] sides = Matrix.byRow(
                        lattice.size(), j -> lattice.coordinates().isEmpty() ? new double[] {j} : lattice.position(j))
                .transpose()
                .toRows();
        Arrays.sort(sides, Comparator.comparingDouble(side -> -extent(side)));
        PrincipalAxes principal = PrincipalAxes.roughly(start.data(), sides.length);
        Matrix places = new Matrix(lattice.size(), principal.variances().length);
        for (int a = 0; a < places.columns(); a++) {
            double least = Arrays.stream(sides[a]).min().orElseThrow();
            double extent = extent(sides[a]);
            for (int j = 0; j < places.rows() && extent > 0; j++) {
                places.set(
                        j,
                        a,
                        (2 * (sides[a][j] - least) / extent - 1)
                                * Math.sqrt(principal.variances()[a]));
            }
        }
        Matrix codebook = MatrixProducts.of(places, principal.axes());
        ColumnStatistics summary = ColumnStatistics.of(start.data());
        for (int j = 0; j < codebook.rows(); j++) {
            double[] vector = codebook.row(j);
            Arrays.setAll(vector, c -> vector[c] + principal.mean()[c]);
            if (start.error().objection(vector).isPresent()) {
                Arrays.setAll(vector, c -> Math.max(summary.min()[c], Math.min(summary.max()[c], vector[c])));
            }
            codebook.setRow(j, vector);
        }
        return codebook;
    }

    private static double extent(double[] side) {
        return Arrays.stream(side).max().orElseThrow()
                - Arrays.stream(side).min().orElseThrow();
    }

    @Component
    @Stage(kind = Kind.INITIALISER, type = "pca")
    public static final class Provider implements StageProvider {}
}
