/** A trained model: saving it, loading it and using it on rows. */
@Export(attribute = "x-internal:=true")
@Version("1.0.0")
@NullMarked
package fmc.model;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
