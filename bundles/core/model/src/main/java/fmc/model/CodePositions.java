package fmc.model;

import fmc.api.chain.Lattice;
import fmc.api.chain.RegularLattice;
import fmc.api.output.OutputColumn;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A code's position on its lattice, as columns of a table. Hexagons have whole rows and columns, and then a point to plot. */
final class CodePositions {
    private CodePositions() {}

    static List<String> names(Lattice lattice) {
        return lattice instanceof RegularLattice regular && regular.staggered()
                ? Stream.concat(lattice.coordinates().stream(), Stream.of("mapX", "mapY"))
                        .toList()
                : lattice.coordinates();
    }

    /** A coordinate's column holds integers if every code has a whole number there. */
    static List<OutputColumn> columns(Lattice lattice, UnaryOperator<String> qualify) {
        List<String> names = names(lattice);
        double[] max = new double[lattice.coordinates().size()];
        for (int code = 0; code < lattice.size() && max.length > 0; code++) {
            double[] position = of(lattice, code);
            for (int axis = 0; axis < max.length; axis++) {
                boolean whole = Double.compare(position[axis], Math.abs((int) position[axis])) == 0;
                max[axis] = Math.max(max[axis], whole ? position[axis] : Double.NaN);
            }
        }
        return IntStream.range(0, names.size())
                .mapToObj(axis -> axis < max.length && !Double.isNaN(max[axis])
                        ? OutputColumn.integer(qualify.apply(names.get(axis)), (long) max[axis])
                        : OutputColumn.real(qualify.apply(names.get(axis))))
                .toList();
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
