package fmc.optimiser.start;

import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Matrix;
import fmc.api.MatrixFile;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.Initialiser;
import fmc.optimiser.chain.PipelineStages;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

@Description("Starts from vectors in the data's units, one per reference vector. Give vectors or path.")
public record Given(
        @Param(value = "The vectors", otherwise = "null") @Nullable
        Matrix vectors,

        @Param(value = "A file that holds them, such as a run's codebook.csv", otherwise = "null") @Nullable
        MatrixFile path)
        implements Initialiser {
    public Given {
        if ((vectors == null) == (path == null)) {
            throw new InputException("give the start either as \"vectors\" or as \"path\"");
        }
    }

    @Override
    public Matrix codebook(Start start) {
        MatrixFile given = path != null ? path : new MatrixFile(List.of(), Objects.requireNonNull(vectors));
        Matrix codebook = start.transformed(given.values(), given.columns());
        if (codebook.rows() != start.lattice().size()
                || codebook.columns() != start.data().width()) {
            throw new InputException("has " + codebook.rows() + " vectors of " + codebook.columns() + " values; give "
                    + start.lattice().size() + " vectors of " + start.data().width());
        }
        for (int j = 0; j < codebook.rows(); j++) {
            double[] vector = codebook.row(j);
            if (!isOrdinary(vector)) {
                throw new InputException("vector " + j + " has a missing or huge value; give every value, within "
                        + PipelineStages.LARGEST + " of zero");
            }
            Optional<String> objection = start.error().objection(vector);
            if (objection.isPresent()) {
                throw new InputException("vector " + j + " does not suit the error, which " + objection.get());
            }
        }
        return codebook;
    }

    private static boolean isOrdinary(double[] vector) {
        for (double value : vector) {
            if (!(Math.abs(value) <= PipelineStages.LARGEST)) {
                return false;
            }
        }
        return true;
    }

    @Component
    @Stage(kind = Kind.INITIALISER, type = "given")
    public static final class Provider implements StageProvider {}
}
