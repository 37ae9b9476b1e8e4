/** A pipeline with its codebooks, as the API offers it: checked, compiled, and ready to encode, measure and sample. */
@NullMarked
package fmc.optimiser.chain;

import org.jspecify.annotations.NullMarked;
