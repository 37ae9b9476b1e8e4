/** Error functions. */
@NullMarked
package fmc.errors;

import org.jspecify.annotations.NullMarked;
