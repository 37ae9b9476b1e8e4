/** The engine "spark": what the driver does with a data set, and what each executor does with its share. */
@NullMarked
package fmc.spark;

import org.jspecify.annotations.NullMarked;
