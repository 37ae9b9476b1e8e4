/** Reading, changing and printing JSON. */
@NullMarked
package fmc.experiment.json;

import org.jspecify.annotations.NullMarked;
