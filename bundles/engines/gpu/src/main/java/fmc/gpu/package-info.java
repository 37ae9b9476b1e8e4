/** The engine {@code gpu}, which ranks codes and sums rows on an OpenCL device, and leaves all else to the local engine. */
@NullMarked
package fmc.gpu;

import org.jspecify.annotations.NullMarked;
