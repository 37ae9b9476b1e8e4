package fmc.data.transform;

import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Matrix;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.source.GridField;
import fmc.api.source.RowLayout;
import fmc.api.source.Transform;
import fmc.formats.grids.CellAreas;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

@Description(
        "Weighs each cell's share of the squared error by its area, for fields that have latitudes. A field's weights have a mean of 1.")
public record AreaWeights() implements Transform {
    private static final String WEIGHTS = "weights";

    @Override
    public Optional<Learned> fitWithoutRows(List<String> names, RowLayout layout) {
        double[] weights = new double[names.size()];
        Arrays.fill(weights, 1);
        boolean found = false;
        for (GridField field :
                layout.fields().stream().filter(CellAreas::areKnown).toList()) {
            double[] areas = CellAreas.of(field);
            int[] columns = field.indicesIn(names);
            for (int cell = 0; cell < areas.length; cell++) {
                if (columns[cell] >= 0) {
                    weights[columns[cell]] = areas[cell];
                    found = true;
                }
            }
        }
        if (!found) {
            throw new InputException(
                    "needs the cells of a grid that has latitudes, as a NetCDF file gives them; put it before any pca, or give the weights to column-weights");
        }
        return Optional.of(new Learned(Map.of(WEIGHTS, Matrix.of(weights)), Map.of()));
    }

    @Override
    public Mapping mapping(List<String> names, Learned learned) {
        return new Weighting(
                names, FittedStateChecks.numbers(learned, WEIGHTS, names.size()).row(0));
    }

    /** Multiplies each value by the square root of its weight. That is rounded to float32, so float32 rows need no wider arithmetic. */
    private static final class Weighting extends RowMapping {
        private final float[] roots;

        Weighting(List<String> columns, double[] weights) {
            super(columns);
            roots = new float[weights.length];
            for (int c = 0; c < roots.length; c++) {
                roots[c] = (float) Math.sqrt(weights[c]);
            }
        }

        @Override
        void map(double[] row, double[] into) {
            for (int c = 0; c < row.length; c++) {
                into[c] = row[c] * roots[c];
            }
        }

        @Override
        boolean map(float[] row) {
            for (int c = 0; c < row.length; c++) {
                row[c] *= roots[c];
            }
            return true;
        }

        @Override
        public Optional<UnaryOperator<double[]>> inverse() {
            return Optional.of(vector -> IntStream.range(0, vector.length)
                    .mapToDouble(c -> vector[c] / roots[c])
                    .toArray());
        }
    }

    @Component
    @Stage(kind = Kind.TRANSFORM, type = "area-weights")
    public static final class Provider implements StageProvider {}
}
