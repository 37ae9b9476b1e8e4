/** What the readers of sparse rows share: the layouts that files keep them in, and the choice of their columns. */
@Export(attribute = "x-internal:=true")
@Version("1.0.0")
@NullMarked
package fmc.formats.sparse;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
