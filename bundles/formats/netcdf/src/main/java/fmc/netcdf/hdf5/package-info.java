/** HDF5 files, through jHDF. Nothing here knows NetCDF, and no other package uses the library. */
@NullMarked
package fmc.netcdf.hdf5;

import org.jspecify.annotations.NullMarked;
