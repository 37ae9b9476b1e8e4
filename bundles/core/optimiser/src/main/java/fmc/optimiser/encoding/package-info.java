/** From rows to codes: what each family of encoders needs, learns and gives. */
@NullMarked
package fmc.optimiser.encoding;

import org.jspecify.annotations.NullMarked;
