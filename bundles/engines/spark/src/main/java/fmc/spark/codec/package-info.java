/** Carries work and its results between the driver and its own executors. Nothing here is ever saved. */
@NullMarked
package fmc.spark.codec;

import org.jspecify.annotations.NullMarked;
