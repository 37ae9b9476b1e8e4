/** One branch's costs, sums and centroids, by the structure that its error function declares. */
@NullMarked
package fmc.optimiser.measure;

import org.jspecify.annotations.NullMarked;
