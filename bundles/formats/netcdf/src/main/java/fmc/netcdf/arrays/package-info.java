/** Arrays of numbers in a file, which are read a chunk at a time. */
@NullMarked
package fmc.netcdf.arrays;

import org.jspecify.annotations.NullMarked;
