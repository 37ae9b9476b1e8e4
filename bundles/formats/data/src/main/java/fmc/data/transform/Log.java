package fmc.data.transform;

import fmc.api.Column;
import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.source.Transform;
import fmc.formats.cells.Cells;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

@Description("The natural logarithm of x + offset.")
public record Log(
        @Param(value = "What is added first; 1 suits counts", otherwise = "0")
        double offset,

        @Param(value = FittedStateChecks.COLUMNS, otherwise = "null") @Nullable
        List<Column> columns)
        implements Transform {
    @Override
    public Mapping mapping(List<String> names, Learned learned) {
        int[] chosen = FittedStateChecks.chosen(columns, names);
        return new CellMapping(names, chosen) {
            @Override
            double forward(int place, double x) {
                if (x + offset <= 0) {
                    throw new InputException(Cells.show(names.get(chosen[place])) + " is " + Cells.of(x)
                            + ", which has no logarithm; raise the \"offset\" of \"log\" above " + Cells.of(0 - x)
                            + ", or use \"asinh\"");
                }
                return Logarithm.of(x + offset);
            }

            @Override
            public boolean takesSparseRows() {
                return offset == 1;
            }

            @Override
            double back(int place, double y) {
                return StrictMath.exp(y) - offset;
            }
        };
    }

    @Override
    public boolean leavesScaleOpen() {
        return true;
    }

    @Component
    @Stage(kind = Kind.TRANSFORM, type = "log")
    public static final class Provider implements StageProvider {}
}
