/** The tools for a plug-in's author. */
@NullMarked
package fmc.builder;

import org.jspecify.annotations.NullMarked;
