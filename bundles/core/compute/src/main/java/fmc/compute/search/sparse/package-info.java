/** The search of sparse rows, whose time follows their entries and not their columns. */
@Export(attribute = "x-internal:=true")
@Version("1.0.0")
@NullMarked
package fmc.compute.search.sparse;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
