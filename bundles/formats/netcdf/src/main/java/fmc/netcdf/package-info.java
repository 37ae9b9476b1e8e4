/** The source and the exporter for NetCDF files. */
@NullMarked
package fmc.netcdf;

import org.jspecify.annotations.NullMarked;
