package fmc.optimiser.pipeline;

import fmc.api.chain.Lattice;

/** A lattice with no positions, such as the outputs of a kernel that is not square. */
public record PositionlessLattice(int size) implements Lattice {}
