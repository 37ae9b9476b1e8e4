/** Carries runs out, and fills their folders. */
@NullMarked
package fmc.study.run;

import org.jspecify.annotations.NullMarked;
