/** Which code each row belongs to, and the label and cluster of each code. */
@Export(attribute = "x-internal:=true")
@Version("1.0.0")
@NullMarked
package fmc.model.labels;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
