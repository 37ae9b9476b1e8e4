/** Dates as tables write them, in the calendars of climate models too. */
@Export(attribute = "x-internal:=true")
@Version("1.0.0")
@NullMarked
package fmc.formats.dates;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
