/** Where rows come from, and how they are prepared. */
@Export
@Version("1.1.0")
@NullMarked
package fmc.api.source;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
