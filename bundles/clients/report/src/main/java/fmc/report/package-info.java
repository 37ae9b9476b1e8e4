/** Reduces a run to the numbers that its charts need. The scripts in {@code src/main/js} choose and draw the charts. */
@NullMarked
package fmc.report;

import org.jspecify.annotations.NullMarked;
