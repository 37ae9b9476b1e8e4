/** Builds the tables that writers take, and chooses the writer. */
@NullMarked
package fmc.model.tables;

import org.jspecify.annotations.NullMarked;
