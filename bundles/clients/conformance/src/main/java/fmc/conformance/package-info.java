/** The conformance kit: checks that a stage keeps the promises of the interfaces that it implements. */
@Export
@Version("1.0.0")
@NullMarked
package fmc.conformance;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
