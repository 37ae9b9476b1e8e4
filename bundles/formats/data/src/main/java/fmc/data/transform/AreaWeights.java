package fmc.data.transform;

import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.data.Dataset;
import fmc.api.source.GridField;
import fmc.api.source.RowLayout;
import fmc.api.source.Transform;
import fmc.formats.grids.CellAreas;
import java.util.Arrays;
import java.util.List;
import org.osgi.service.component.annotations.Component;

@Description(
        "Weighs each cell's share of the squared error by its area, for fields that have latitudes. A field's weights have a mean of 1.")
public record AreaWeights() implements Transform {
    @Override
    public Learned fit(Dataset data, RowLayout layout) {
        double[] scale = new double[data.width()];
        Arrays.fill(scale, 1);
        boolean found = false;
        for (GridField field :
                layout.fields().stream().filter(CellAreas::areKnown).toList()) {
            double[] areas = CellAreas.of(field);
            int[] columns = field.indicesIn(data.columns());
            for (int cell = 0; cell < areas.length; cell++) {
                if (columns[cell] >= 0) {
                    scale[columns[cell]] = 1 / Math.sqrt(areas[cell]);
                    found = true;
                }
            }
        }
        if (!found) {
            throw new InputException(
                    "needs the cells of a grid that has latitudes, as a NetCDF file gives them; put it before any pca, or give the weights to column-weights");
        }
        return Affine.learned(new double[scale.length], scale);
    }

    @Override
    public Mapping mapping(List<String> names, Learned learned) {
        return Affine.of(names, learned);
    }

    @Component
    @Stage(kind = Kind.TRANSFORM, type = "area-weights")
    public static final class Provider implements StageProvider {}
}
