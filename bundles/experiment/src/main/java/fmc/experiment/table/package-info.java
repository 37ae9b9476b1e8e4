/** From sources to transformed rows. */
@NullMarked
package fmc.experiment.table;

import org.jspecify.annotations.NullMarked;
