package fmc.optimiser.chain;

import fmc.api.chain.Lattice;

/** States with no positions, such as those after a kernel that is not square. */
public record UnplacedStates(int size) implements Lattice {}
