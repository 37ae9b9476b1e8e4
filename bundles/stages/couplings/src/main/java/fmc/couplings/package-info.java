/** Couplings between branches. */
@NullMarked
package fmc.couplings;

import org.jspecify.annotations.NullMarked;
