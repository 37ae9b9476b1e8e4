/** The text formats of other tools, and the decoding that all text formats share. */
@NullMarked
package fmc.data.text;

import org.jspecify.annotations.NullMarked;
