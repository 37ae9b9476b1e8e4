/** What a provider of the search implements, and the one class that settles its doubts. */
@Export(attribute = "x-internal:=true")
@Version("1.0.0")
@NullMarked
package fmc.compute.search.provider;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
