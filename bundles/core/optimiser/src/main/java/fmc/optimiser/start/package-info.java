/** Initialisers, which choose the first codebook. */
@NullMarked
package fmc.optimiser.start;

import org.jspecify.annotations.NullMarked;
