/** Finds totals and fill values among the numbers of any format. */
@NullMarked
package fmc.ingest.checks;

import org.jspecify.annotations.NullMarked;
