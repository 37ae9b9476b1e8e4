/**
 * Starts the Spark add-on, and calls it. The add-on lies outside the OSGi framework, so only the JDK's own types cross
 * to it.
 */
@NullMarked
package fmc.spark.link;

import org.jspecify.annotations.NullMarked;
