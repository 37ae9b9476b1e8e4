/** What the CF conventions make of a file's variables: their packing, their times and their grids. */
@NullMarked
package fmc.netcdf.cf;

import org.jspecify.annotations.NullMarked;
