/** Reads the rows that an experiment or a model asks for. */
@Export(attribute = "x-internal:=true")
@Version("1.0.0")
@NullMarked
package fmc.ingest;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
