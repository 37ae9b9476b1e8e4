/** The two error functions whose best encoder need not be winner-take-all. */
@NullMarked
package fmc.counterexamples;

import org.jspecify.annotations.NullMarked;
