/** AnnData's .h5ad files, which are HDF5 as NetCDF-4's are. */
@NullMarked
package fmc.netcdf.anndata;

import org.jspecify.annotations.NullMarked;
