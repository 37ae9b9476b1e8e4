/** How a stage is declared and registered, and the few values that every other contract uses. */
@Export
@Version("1.1.0")
@NullMarked
package fmc.api;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
