/** The {@code Workbench} service, which every client calls. */
@NullMarked
package fmc.study;

import org.jspecify.annotations.NullMarked;
