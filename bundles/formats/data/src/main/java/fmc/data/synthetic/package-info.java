/** Rows that need no file: given in place, drawn from the run's seed, or laid on a grid. */
@NullMarked
package fmc.data.synthetic;

import org.jspecify.annotations.NullMarked;
