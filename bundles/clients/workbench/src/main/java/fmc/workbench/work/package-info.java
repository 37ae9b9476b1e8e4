/** The work in the served folder, with no knowledge of HTTP. */
@NullMarked
package fmc.workbench.work;

import org.jspecify.annotations.NullMarked;
