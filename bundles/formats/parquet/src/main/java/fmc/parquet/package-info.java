/** Parquet files. */
@NullMarked
package fmc.parquet;

import org.jspecify.annotations.NullMarked;
