/** What runs give to the charts, and what pages take from them. */
@Export(attribute = "x-internal:=true")
@Version("1.0.0")
@NullMarked
package fmc.contracts.charts;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
