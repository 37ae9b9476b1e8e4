/** The stages that are installed, found on the OSGi whiteboard. */
@NullMarked
package fmc.experiment.registry;

import org.jspecify.annotations.NullMarked;
