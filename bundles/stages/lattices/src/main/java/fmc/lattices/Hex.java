package fmc.lattices;

import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.Axis;
import fmc.api.chain.RegularLattice;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** A hexagonal map, as in SOM_PAK: the code in row r and column c sits at (r √3/2, c + (r mod 2)/2). */
@Description("A sheet of hexagons, numbered row-major, with odd rows shifted half a step to the right.")
public record Hex(
        @Param(value = "The numbers of rows and of columns", min = 1)
        List<Integer> shape,

        @Param(value = Shapes.WRAP, otherwise = "false") List<Boolean> wrap)
        implements RegularLattice {
    public Hex {
        if (shape.size() != 2) {
            throw new InputException(
                    "shape", "hexagons need [rows, columns]; for another rank use the lattice \"grid\"");
        }
        Shapes.check(shape, wrap);
        if (Shapes.wraps(wrap, 0) && shape.get(0) % 2 != 0) {
            throw new InputException(
                    "shape",
                    "rows of hexagons wrap only if there is an even number of them; use " + (shape.get(0) + 1)
                            + " rows, or \"wrap\": [false, true]");
        }
    }

    @Override
    public List<Axis> axes() {
        return List.of(
                new Axis("row", shape.get(0), 0.75, Shapes.wraps(wrap, 0)),
                new Axis("column", shape.get(1), 1, Shapes.wraps(wrap, 1)));
    }

    @Override
    public boolean staggered() {
        return true;
    }

    @Component
    @Stage(kind = Kind.LATTICE, type = "hex")
    public static final class Provider implements StageProvider {}
}
