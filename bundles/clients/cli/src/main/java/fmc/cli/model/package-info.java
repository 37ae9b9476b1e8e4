/** The commands that use a saved model. */
@NullMarked
package fmc.cli.model;

import org.jspecify.annotations.NullMarked;
