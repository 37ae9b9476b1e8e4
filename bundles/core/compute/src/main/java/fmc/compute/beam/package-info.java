/** The search for a sum of vectors, one from each of several codebooks, that is near to a row. */
@Export(attribute = "x-internal:=true")
@Version("1.0.0")
@NullMarked
package fmc.compute.beam;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
