/** Delimited text, parsed from bytes in chunks side by side. */
@NullMarked
package fmc.data.csv;

import org.jspecify.annotations.NullMarked;
