/** Decompresses and decodes the pages of one column. */
@NullMarked
package fmc.parquet.pages;

import org.jspecify.annotations.NullMarked;
