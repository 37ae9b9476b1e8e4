/** Each column's median in each group of rows. */
@NullMarked
package fmc.model.medians;

import org.jspecify.annotations.NullMarked;
