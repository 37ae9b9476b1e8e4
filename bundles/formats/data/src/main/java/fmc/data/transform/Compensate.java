package fmc.data.transform;

import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.MatrixFile;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.data.Block;
import fmc.api.source.RowLayout;
import fmc.api.source.Sheet;
import fmc.api.source.Transform;
import fmc.formats.sheet.CompensatedNames;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

@Description(
        "Undoes the spillover between a cytometer's channels, each file by its own matrix, unless it was saved compensated. It comes first, and sees every channel, chosen or not.")
public record Compensate(
        @Param(
                value =
                        "A file with a spillover matrix to use for all files, under a header of channel names. Rows that are named by channel may be in any order. With fewer named rows than channels, it unmixes by least squares",
                otherwise = "null")
        @Nullable
        MatrixFile path,

        @Param(
                value = "Whether to compensate even a file whose names or values show that it was saved compensated",
                otherwise = "null")
        @Nullable
        Boolean force)
        implements Transform {
    public Compensate {
        if (path != null
                && (path.columns().isEmpty()
                        || (path.values().rows() != path.values().columns()
                                && path.rows().isEmpty()))) {
            throw new InputException(
                    "path",
                    "must hold a matrix under a header of channel names: a square one, or one whose first column names each row's dye");
        }
    }

    @Override
    public Sheet prepare(Sheet file) {
        Optional<MatrixFile> spillover = path != null ? Optional.of(path) : file.spillover();
        if (spillover.isPresent()) {
            return new CompensatedSheet(file, unmixing(file, spillover.get()));
        } else if (CompensatedNames.areIn(file)) {
            return new CompensatedSheet(file, Unmixing.none(file, SpilloverMatrix.MARKED));
        }
        throw new InputException(
                file.place(), "has no spillover matrix; leave out \"compensate\", or give it a matrix as \"path\"");
    }

    private Unmixing unmixing(Sheet file, MatrixFile spillover) {
        boolean forced = force != null && force;
        Unmixing unmixing;
        try {
            unmixing = SpilloverMatrix.unmixing(file, spillover, forced);
        } catch (InputException e) {
            throw new InputException(file.place(), "cannot be compensated: " + e.problem());
        }
        return !forced
                        && file.cofactor().isPresent()
                        && unmixing.subtractsSpill()
                        && SpillEvidence.isGone(file, unmixing)
                ? Unmixing.none(
                        file,
                        "its bright events lack the spill that the matrix would subtract (\"force\": true in \"compensate\" subtracts it even so)")
                : unmixing;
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
    public Optional<Learned> fitWithoutRows(List<String> names, RowLayout layout) {
        return Optional.of(Learned.NOTHING);
    }

    @Override
    public boolean leavesScaleOpen() {
        return true;
    }

    @Component
    @Stage(kind = Kind.TRANSFORM, type = "compensate")
    public static final class Provider implements StageProvider {}
}
