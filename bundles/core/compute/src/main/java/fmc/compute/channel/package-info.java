/** Neighbourhood kernels and noisy channels as operators on codes. */
@Export(attribute = "x-internal:=true")
@Version("1.0.0")
@NullMarked
package fmc.compute.channel;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
