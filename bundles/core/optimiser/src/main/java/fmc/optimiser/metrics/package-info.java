/** The standard metrics of a trained pipeline. */
@NullMarked
package fmc.optimiser.metrics;

import org.jspecify.annotations.NullMarked;
