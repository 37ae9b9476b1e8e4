/** Encoders: from a row to its code. */
@NullMarked
package fmc.encoders;

import org.jspecify.annotations.NullMarked;
