/** Lattices: where the codes sit. */
@NullMarked
package fmc.lattices;

import org.jspecify.annotations.NullMarked;
