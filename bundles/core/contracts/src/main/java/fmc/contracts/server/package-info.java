/** What the command line needs of the browser's server. */
@Export(attribute = "x-internal:=true")
@Version("1.0.0")
@NullMarked
package fmc.contracts.server;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
