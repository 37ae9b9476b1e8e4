/** The command line: a thin client of the workbench service. */
@NullMarked
package fmc.cli;

import org.jspecify.annotations.NullMarked;
