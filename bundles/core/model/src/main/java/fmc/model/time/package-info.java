/** Rows in time: each code's frequency by month, season and year, its spells, and the transitions between codes. */
@Export(attribute = "x-internal:=true")
@Version("1.0.0")
@NullMarked
package fmc.model.time;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
