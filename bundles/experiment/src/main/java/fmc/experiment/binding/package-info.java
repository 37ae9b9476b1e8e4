/** From JSON to stage records, and from the same declarations to the schema. */
@NullMarked
package fmc.experiment.binding;

import org.jspecify.annotations.NullMarked;
