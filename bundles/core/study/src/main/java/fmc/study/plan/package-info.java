/** An experiment as a list of runs, with its sweep, variants and claims. */
@NullMarked
package fmc.study.plan;

import org.jspecify.annotations.NullMarked;
