/** Dense matrices: products, inverses and principal axes. */
@Export(attribute = "x-internal:=true")
@Version("1.0.0")
@NullMarked
package fmc.compute.linalg;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
