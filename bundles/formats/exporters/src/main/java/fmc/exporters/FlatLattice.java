package fmc.exporters;

import fmc.api.InputException;
import fmc.api.chain.Lattice;
import fmc.api.chain.RegularLattice;
import fmc.formats.cells.Cells;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.Collectors;

/** A lattice as the formats for flat maps see it. A line or a set of codes is one row. */
record FlatLattice(int rows, int columns, boolean hexagonal) {
    static FlatLattice of(Lattice lattice) {
        if (lattice instanceof RegularLattice regular && regular.axes().size() == 2) {
            return new FlatLattice(
                    regular.axes().get(0).size(), regular.axes().get(1).size(), regular.staggered());
        } else if (lattice.coordinates().size() > 1) {
            throw new InputException(
                    "this format holds only a flat map in rows and columns; export this one as csv or npy");
        }
        return new FlatLattice(1, lattice.size(), false);
    }

    static String joined(double[] vector, String separator, String missing) {
        return Arrays.stream(vector)
                .mapToObj(value -> Double.isNaN(value) ? missing : Cells.of(value))
                .collect(Collectors.joining(separator));
    }

    static void writeLine(OutputStream out, String line) throws IOException {
        out.write((line + "\n").getBytes(StandardCharsets.UTF_8));
    }
}
