/** What every method of search shares: rows and codes as float32, the result, and estimates of work. */
@NullMarked
package fmc.compute.search.common;

import org.jspecify.annotations.NullMarked;
