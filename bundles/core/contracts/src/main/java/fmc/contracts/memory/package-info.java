/** How the bundles share the heap. */
@Export(attribute = "x-internal:=true")
@Version("1.0.0")
@NullMarked
package fmc.contracts.memory;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
