/** Searches for narrow rows and very large codebooks, which skip whole groups of codes. */
@NullMarked
package fmc.compute.search.groups;

import org.jspecify.annotations.NullMarked;
