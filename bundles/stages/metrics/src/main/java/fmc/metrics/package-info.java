/** Metrics that test the theory's claims. */
@NullMarked
package fmc.metrics;

import org.jspecify.annotations.NullMarked;
