/** Excel workbooks. */
@NullMarked
package fmc.xlsx;

import org.jspecify.annotations.NullMarked;
