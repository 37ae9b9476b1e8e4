/** What writers share: building CSV, and replacing a file without losing its links or permissions. */
@Export(attribute = "x-internal:=true")
@Version("1.0.0")
@NullMarked
package fmc.formats.writing;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
