/** The tables that {@code encode}, {@code decode} and {@code sample} produce, and the stage that writes them. */
@Export
@Version("1.0.0")
@NullMarked
package fmc.api.output;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
