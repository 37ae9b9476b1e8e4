/** Stages that work on a finished codebook. */
@Export
@Version("1.1.0")
@NullMarked
package fmc.api.codes;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
