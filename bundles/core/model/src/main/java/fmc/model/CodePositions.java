package fmc.model;

import fmc.api.chain.Lattice;
import fmc.api.chain.RegularLattice;
import java.util.List;
import java.util.stream.Stream;

/** Where a code sits, as columns of a table. Hexagons have whole rows and columns, and then a point to plot. */
final class CodePositions {
    private CodePositions() {}

    static List<String> names(Lattice lattice) {
        return lattice instanceof RegularLattice regular && regular.staggered()
                ? Stream.concat(lattice.coordinates().stream(), Stream.of("mapX", "mapY"))
                        .toList()
                : lattice.coordinates();
    }

    static double[] of(Lattice lattice, int code) {
        double[] position = lattice.position(code);
        if (lattice instanceof RegularLattice regular && regular.staggered()) {
            int[] indices = regular.indices(code);
            return new double[] {indices[0], indices[1], position[1], position[0]};
        }
        return position;
    }
}
