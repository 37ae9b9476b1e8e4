/** Starts fmc's bundles in Apache Felix, for the command line or for a program that embeds them. */
@NullMarked
package fmc.launch;

import org.jspecify.annotations.NullMarked;
