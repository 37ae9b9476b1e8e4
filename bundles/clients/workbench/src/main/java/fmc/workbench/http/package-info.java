/** Listening, guarding and answering, with no knowledge of experiments. */
@NullMarked
package fmc.workbench.http;

import org.jspecify.annotations.NullMarked;
