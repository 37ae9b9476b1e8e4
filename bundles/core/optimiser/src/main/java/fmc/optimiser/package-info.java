/** The trainer, and the optimisers that it drives. */
@NullMarked
package fmc.optimiser;

import org.jspecify.annotations.NullMarked;
