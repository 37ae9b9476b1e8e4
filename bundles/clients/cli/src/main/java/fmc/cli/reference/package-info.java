/** The reference page, written from an experiment's JSON Schema, which comes from the parameter records. */
@NullMarked
package fmc.cli.reference;

import org.jspecify.annotations.NullMarked;
