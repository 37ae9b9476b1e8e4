/** What the command line shares with the bundle that serves. For fmc's own bundles; no part of the API. */
@Export(attribute = "x-internal:=true")
@Version("1.0.0")
@NullMarked
package fmc.cli.server;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
