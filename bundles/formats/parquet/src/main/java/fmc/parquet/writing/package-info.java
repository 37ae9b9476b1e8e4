/** Writes tables as Parquet files. */
@NullMarked
package fmc.parquet.writing;

import org.jspecify.annotations.NullMarked;
