/** Writes files and folders so that a failure loses nothing, and the model's archive. */
@Export(attribute = "x-internal:=true")
@Version("1.0.0")
@NullMarked
package fmc.model.files;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
