package fmc.data.transform;

import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.MatrixFile;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.data.Block;
import fmc.api.source.Sheet;
import fmc.api.source.Transform;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

@Description(
        "Undoes the spillover between a cytometer's channels, each file by its own matrix. It comes first, and sees every channel, chosen or not.")
public record Compensate(
        @Param(
                value =
                        "A file with a spillover matrix to use for all files, under a header of channel names. Rows that are named by channel may be in any order",
                otherwise = "null")
        @Nullable
        MatrixFile path)
        implements Transform {
    public Compensate {
        if (path != null
                && (path.columns().size() != path.values().rows()
                        || path.columns().size() != path.values().columns())) {
            throw new InputException("path", "must hold a square matrix under a header of channel names");
        }
    }

    @Override
    public Sheet prepare(Sheet file) {
        MatrixFile spillover = path != null
                ? path
                : file.spillover()
                        .orElseThrow(() -> new InputException(
                                file.place(),
                                "has no spillover matrix; leave out \"compensate\", or give it a matrix as \"path\""));
        try {
            return new CompensatedSheet(file, spillover);
        } catch (InputException e) {
            throw new InputException(file.place(), "cannot be compensated: " + e.problem());
        }
    }

    /** The work is done as files are read, so reference vectors are in compensated units. */
    @Override
    public Mapping mapping(List<String> columns, Learned learned) {
        return new Mapping() {
            @Override
            public List<String> columns() {
                return columns;
            }

            @Override
            public Block apply(Block block) {
                return block;
            }

            @Override
            public Optional<UnaryOperator<double[]>> inverse() {
                return Optional.of(double[]::clone);
            }
        };
    }

    @Override
    public boolean leavesScaleOpen() {
        return true;
    }

    @Component
    @Stage(kind = Kind.TRANSFORM, type = "compensate")
    public static final class Provider implements StageProvider {}
}
