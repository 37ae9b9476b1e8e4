/** Decides which columns are trained on, and which are the id and the label. */
@NullMarked
package fmc.ingest.roles;

import org.jspecify.annotations.NullMarked;
