/** A trained model: its file and its uses. */
@NullMarked
package fmc.experiment.model;

import org.jspecify.annotations.NullMarked;
