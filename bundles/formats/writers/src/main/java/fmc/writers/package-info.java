/** Stages that put the result of {@code encode}, {@code decode} or {@code sample} in a file. */
@NullMarked
package fmc.writers;

import org.jspecify.annotations.NullMarked;
