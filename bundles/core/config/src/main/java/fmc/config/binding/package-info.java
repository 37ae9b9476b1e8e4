/** Turns JSON into stages and settings, by their declared parameters, and describes them as a schema. */
@Export(attribute = "x-internal:=true")
@Version("1.0.0")
@NullMarked
package fmc.config.binding;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
