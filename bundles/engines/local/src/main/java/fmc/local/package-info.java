/** The local engine: this machine's threads, with rows in its memory or on its disk. */
@Export(attribute = "x-internal:=true")
@Version("1.0.0")
@NullMarked
package fmc.local;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
