package fmc.api.codes;

import fmc.api.Matrix;
import fmc.api.chain.Lattice;
import java.util.List;

/**
 * One branch's reference vectors, a row each: in the data's units, or else just after the last transform that has no
 * inverse. A column that had no value in training is NaN.
 *
 * @param lattice where they sit
 * @param labels one for each, or none: its class, or in a model with no classes its cluster's name
 */
public record Codebook(List<String> columns, Matrix vectors, Lattice lattice, List<String> labels) {}
