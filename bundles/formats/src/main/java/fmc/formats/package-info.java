/** What fmc's own readers and writers share. It is internal: plug-ins must not depend on it. */
@Export(attribute = "x-internal:=true")
@Version("0.1.0")
@NullMarked
package fmc.formats;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
