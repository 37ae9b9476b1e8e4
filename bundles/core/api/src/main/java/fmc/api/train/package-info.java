/** Training a pipeline, and using what it learned. */
@Export
@Version("1.1.0")
@NullMarked
package fmc.api.train;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
