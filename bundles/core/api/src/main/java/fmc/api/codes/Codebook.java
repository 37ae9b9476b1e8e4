package fmc.api.codes;

import fmc.api.Matrix;
import fmc.api.chain.Lattice;
import fmc.api.source.GridField;
import java.util.List;

/**
 * One branch's reference vectors, a row each: in the data's units, or else just after the last transform that has no
 * inverse. A column that had no value in training is NaN.
 *
 * @param lattice where they sit
 * @param labels one for each, or none: its class, or in a model with no classes its cluster's name
 * @param fields the grids that the columns form, if any. Cells that were not trained on have no column
 */
public record Codebook(
        List<String> columns, Matrix vectors, Lattice lattice, List<String> labels, List<GridField> fields) {
    /** For columns that form no grid. */
    public Codebook(List<String> columns, Matrix vectors, Lattice lattice, List<String> labels) {
        this(columns, vectors, lattice, labels, List.of());
    }
}
