package fmc.couplings;

import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Matrix;
import fmc.api.MatrixFile;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.Stochastic;
import fmc.api.chain.Lattice;
import fmc.api.chain.TupleCoupling;
import fmc.api.chain.Tuples;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

@Description(
        "Any law over tuples of codes, as a square matrix with the last branch counting fastest. Give rows or path.")
public record MatrixCoupling(
        @Param(value = "The probabilities; each row sums to 1", otherwise = "null", min = 0, max = 1) @Nullable
        Matrix rows,

        @Param(value = "A file that holds them", otherwise = "null") @Nullable
        MatrixFile path)
        implements TupleCoupling {
    public MatrixCoupling {
        Stochastic.either(rows, path);
    }

    @Override
    public Law over(List<Lattice> lattices) {
        Matrix matrix = Stochastic.either(rows, path);
        Tuples tuples = Tuples.of(lattices);
        if (matrix.rows() != tuples.count() || matrix.columns() != tuples.count()) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "is %d x %d; give a row and a column for each of the %.0f tuples of codes",
                    matrix.rows(),
                    matrix.columns(),
                    tuples.count()));
        }
        return (codes, outcomes) -> {
            int from = tuples.index(codes);
            for (int to = 0; to < matrix.columns(); to++) {
                if (matrix.get(from, to) > 0) {
                    outcomes.add(tuples.codes(to), matrix.get(from, to));
                }
            }
        };
    }

    @Component
    @Stage(kind = Kind.COUPLING, type = "matrix")
    public static final class Provider implements StageProvider {}
}
