/** The local engine: threads, and rows that move to a disk when memory runs short. It is internal. */
@Export(attribute = "x-internal:=true")
@Version("0.1.0")
@NullMarked
package fmc.compute.engine;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
