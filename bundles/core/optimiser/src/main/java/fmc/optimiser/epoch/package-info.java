/** The batch epoch: a pipeline bound to its rows, and the pass that sums what each code is given. */
@NullMarked
package fmc.optimiser.epoch;

import org.jspecify.annotations.NullMarked;
