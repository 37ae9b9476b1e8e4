/** Compares fields on grids, so that several files, or a file and a model, can be matched cell by cell. */
@Export(attribute = "x-internal:=true")
@Version("1.0.0")
@NullMarked
package fmc.formats.grids;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
