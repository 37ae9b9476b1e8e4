/** Initialisers. */
@NullMarked
package fmc.optimiser.start;

import org.jspecify.annotations.NullMarked;
