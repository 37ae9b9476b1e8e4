/** Users' files: opening them, patterns of names, and limits on their size. */
@Export(attribute = "x-internal:=true")
@Version("1.0.0")
@NullMarked
package fmc.formats.files;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
