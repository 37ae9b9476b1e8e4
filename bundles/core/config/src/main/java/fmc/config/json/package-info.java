/** Reading, printing and changing JSON. */
@Export(attribute = "x-internal:=true")
@Version("1.0.0")
@NullMarked
package fmc.config.json;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
