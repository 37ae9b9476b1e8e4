/** Opens a data set's files, and joins them. */
@Export(attribute = "x-internal:=true")
@Version("1.0.0")
@NullMarked
package fmc.ingest.sources;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
