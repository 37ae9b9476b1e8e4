/** The workbench service. */
@NullMarked
package fmc.experiment;

import org.jspecify.annotations.NullMarked;
