/** Rows that have been read, with the names and roles of their columns. */
@Export(attribute = "x-internal:=true")
@Version("1.0.0")
@NullMarked
package fmc.ingest.table;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
