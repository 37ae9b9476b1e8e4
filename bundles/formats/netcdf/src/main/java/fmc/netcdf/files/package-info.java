/** NetCDF's variables, dimensions and attributes, in its classic formats and in NetCDF-4. */
@NullMarked
package fmc.netcdf.files;

import org.jspecify.annotations.NullMarked;
