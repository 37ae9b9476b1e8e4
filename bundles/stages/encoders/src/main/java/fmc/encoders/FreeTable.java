package fmc.encoders;

import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Matrix;
import fmc.api.MatrixFile;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.Stochastic;
import fmc.api.chain.TableEncoder;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

@Description(
        "Free probabilities P(k|x), a row per row of data, for the transition optimiser. It knows only its own rows.")
public record FreeTable(
        @Param(value = "The table to start from; left out, it is random", otherwise = "null", min = 0, max = 1)
        @Nullable
        Matrix rows,

        @Param(value = "A file that holds it", otherwise = "null") @Nullable
        MatrixFile path)
        implements TableEncoder {
    public FreeTable {
        if (rows != null || path != null) {
            Stochastic.either(rows, path);
        }
    }

    @Override
    public Matrix start(int count, int codes, RandomGenerator random) {
        if (rows != null || path != null) {
            Matrix given = Stochastic.either(rows, path);
            if (given.rows() != count || given.columns() != codes) {
                throw new InputException("the table is " + given.rows() + " x " + given.columns() + "; give " + count
                        + " x " + codes + ", a row per row of data and a column per code");
            }
            return given;
        }
        Matrix table = new Matrix(count, codes);
        double[] row = new double[codes];
        for (int r = 0; r < count; r++) {
            // Normalised exponential draws are uniform over the simplex.
            Arrays.setAll(row, k -> Double.MIN_NORMAL - StrictMath.log1p(-random.nextDouble()));
            double sum = Arrays.stream(row).sum();
            table.setRow(r, Arrays.stream(row).map(p -> p / sum).toArray());
        }
        return table;
    }

    @Component
    @Stage(kind = Kind.ENCODER, type = "table")
    public static final class Provider implements StageProvider {}
}
