/**
 * The stages of a folded Markov chain. A row x is encoded to a code k with probability P(k|x); kernels carry k to a
 * received code j with probability P(j|k); the reference vector w_j stands for the row, with error d(x, w_j).
 *
 * <p>"Luttrell (1994)" is S. P. Luttrell, "A Bayesian analysis of self-organising maps", Neural
 * Computation 6 (1994), 767-794.
 */
@Export
@Version("1.1.0")
@NullMarked
package fmc.api.chain;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
