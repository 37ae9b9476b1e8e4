/** Plug-ins: bundles that come from the user's folders. For fmc's own bundles; no part of the API. */
@Export(attribute = "x-internal:=true")
@Version("1.0.0")
@NullMarked
package fmc.plugins;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
