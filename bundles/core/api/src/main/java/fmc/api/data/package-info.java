/** Rows in fixed blocks, and passes over them whose results add. */
@Export
@Version("1.1.0")
@NullMarked
package fmc.api.data;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
