package fmc.data.transform;

import fmc.api.Column;
import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.source.RowLayout;
import fmc.api.source.Transform;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

@Description("asinh(x / cofactor): linear near zero and logarithmic far from it, as cytometry needs.")
public record Asinh(
        @Param(
                value = "One for all the columns, or one each; 5 is usual for mass cytometry and 150 for flow",
                otherwise = "5",
                above = 0)
        List<Double> cofactor,

        @Param(value = FittedStateChecks.COLUMNS, otherwise = "null") @Nullable
        List<Column> columns)
        implements Transform {
    @Override
    public Mapping mapping(List<String> names, Learned learned) {
        int[] chosen = FittedStateChecks.chosen(columns, names);
        double[] cofactors = FittedStateChecks.each("cofactor", cofactor, chosen.length);
        return new CellMapping(names, chosen) {
            @Override
            double forward(int place, double x) {
                return Math.copySign(Logarithm.asinh(Math.abs(x) / cofactors[place]), x);
            }

            /** The same in two loops, whose shorter chains of steps the processor overlaps. It takes half the time. */
            @Override
            void map(double[] row, double[] into) {
                System.arraycopy(row, 0, into, 0, row.length);
                for (int place = 0; place < chosen.length; place++) {
                    into[chosen[place]] = Logarithm.asinhStart(Math.abs(row[chosen[place]]) / cofactors[place]);
                }
                for (int place = 0; place < chosen.length; place++) {
                    int c = chosen[place];
                    into[c] = Math.copySign(Logarithm.asinh(Math.abs(row[c]) / cofactors[place], into[c]), row[c]);
                }
            }

            @Override
            public boolean takesSparseRows() {
                return true;
            }

            @Override
            double back(int place, double y) {
                return cofactors[place] * StrictMath.sinh(y);
            }
        };
    }

    @Override
    public Optional<Learned> fitWithoutRows(List<String> names, RowLayout layout) {
        return Optional.of(Learned.NOTHING);
    }

    @Override
    public boolean leavesScaleOpen() {
        return true;
    }

    @Component
    @Stage(kind = Kind.TRANSFORM, type = "asinh")
    public static final class Provider implements StageProvider {}
}
