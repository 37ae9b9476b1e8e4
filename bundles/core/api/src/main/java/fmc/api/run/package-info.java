/** What a program that embeds fmc uses: run experiments, and train and apply models. Start from {@link Workbench}. */
@Export
@Version("1.1.0")
@NullMarked
package fmc.api.run;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
