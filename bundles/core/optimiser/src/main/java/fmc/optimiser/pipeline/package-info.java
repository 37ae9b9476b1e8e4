/** A pipeline's stages as operators: each branch's columns and kernels, and the coupling between branches. */
@NullMarked
package fmc.optimiser.pipeline;

import org.jspecify.annotations.NullMarked;
