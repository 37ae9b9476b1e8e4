/** The command line: a thin client of the {@link Workbench}. */
@NullMarked
package fmc.cli;

import fmc.api.run.Workbench;
import org.jspecify.annotations.NullMarked;
