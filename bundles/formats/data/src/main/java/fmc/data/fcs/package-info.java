/** The Flow Cytometry Standard, versions 2.0 to 3.2. */
@NullMarked
package fmc.data.fcs;

import org.jspecify.annotations.NullMarked;
