/** The transform that removes the seasonal cycle. */
@NullMarked
package fmc.data.seasons;

import org.jspecify.annotations.NullMarked;
