/** Arrays of numbers, and images. */
@NullMarked
package fmc.data.binary;

import org.jspecify.annotations.NullMarked;
