/** Searches for wide rows, which rule out single codes by a lower bound for each. */
@NullMarked
package fmc.compute.search.scores;

import org.jspecify.annotations.NullMarked;
