/** Transforms. */
@NullMarked
package fmc.data.transform;

import org.jspecify.annotations.NullMarked;
