package fmc.data.transform;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.source.Transform;
import java.util.List;
import org.osgi.service.component.annotations.Component;

@Description(
        "Divides each row by its Euclidean length, taken over the values that it has. A row of zeros stays as it is.")
public record UnitLength() implements Transform {
    @Override
    public Mapping mapping(List<String> columns, Learned learned) {
        return new RowMapping(columns) {
            @Override
            public boolean takesSparseRows() {
                return true;
            }

            @Override
            void mapEntries(int[] places, double[] values) {
                map(values, values);
            }

            @Override
            void map(double[] row, double[] into) {
                // Scaled by the largest value first, so that squares neither overflow nor vanish.
                double largest = 0;
                for (double x : row) {
                    largest = Math.abs(x) > largest ? Math.abs(x) : largest;
                }
                double squares = 0;
                for (int c = 0; c < row.length; c++) {
                    into[c] = largest > 0 ? row[c] / largest : row[c];
                    squares += Double.isNaN(into[c]) ? 0 : into[c] * into[c];
                }
                double length = squares > 0 ? Math.sqrt(squares) : 1;
                for (int c = 0; c < row.length; c++) {
                    into[c] /= length;
                }
            }
        };
    }

    @Component
    @Stage(kind = Kind.TRANSFORM, type = "unit-length")
    public static final class Provider implements StageProvider {}
}
