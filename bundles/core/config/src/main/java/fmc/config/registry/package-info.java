/** The installed stages, and which of them a failure came from. */
@Export(attribute = "x-internal:=true")
@Version("1.0.0")
@NullMarked
package fmc.config.registry;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
