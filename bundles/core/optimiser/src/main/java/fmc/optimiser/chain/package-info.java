/** A pipeline with its codebooks: encoding, coupling, metrics and sampling. */
@NullMarked
package fmc.optimiser.chain;

import org.jspecify.annotations.NullMarked;
