/** Neighbourhood kernels and noisy channels. */
@NullMarked
package fmc.kernels;

import org.jspecify.annotations.NullMarked;
