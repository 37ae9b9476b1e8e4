/** Stages that write a codebook for another program. */
@NullMarked
package fmc.exporters;

import org.jspecify.annotations.NullMarked;
