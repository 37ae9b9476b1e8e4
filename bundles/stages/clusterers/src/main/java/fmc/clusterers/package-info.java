/** Stages that group a codebook's vectors, and suggest how many groups there are. */
@NullMarked
package fmc.clusterers;

import org.jspecify.annotations.NullMarked;
