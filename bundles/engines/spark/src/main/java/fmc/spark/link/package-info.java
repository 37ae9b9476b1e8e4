/** The way to Spark. The add-on lies outside the framework, so only the JDK's own types cross to it. */
@NullMarked
package fmc.spark.link;

import org.jspecify.annotations.NullMarked;
