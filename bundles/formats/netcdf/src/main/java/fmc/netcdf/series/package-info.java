/** Joins the time steps of many files and variables into one table. */
@NullMarked
package fmc.netcdf.series;

import org.jspecify.annotations.NullMarked;
