/** The search of very narrow rows, which rules codes out for a whole box of rows at once. */
@NullMarked
package fmc.compute.search.boxes;

import org.jspecify.annotations.NullMarked;
