/** What each code costs a row under each family of errors, and the sums that give its centroid. */
@NullMarked
package fmc.optimiser.costs;

import org.jspecify.annotations.NullMarked;
