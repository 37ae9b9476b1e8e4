/** Fits the transforms, and applies and inverts them. */
@Export(attribute = "x-internal:=true")
@Version("1.0.0")
@NullMarked
package fmc.ingest.transforms;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
