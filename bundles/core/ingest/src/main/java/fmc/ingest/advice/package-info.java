/** The choices that {@code fmc train} makes. */
@Export(attribute = "x-internal:=true")
@Version("1.0.0")
@NullMarked
package fmc.ingest.advice;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
