/** Gives a table's rows the labels that are kept in other files. */
@NullMarked
package fmc.ingest.labels;

import org.jspecify.annotations.NullMarked;
