/** Sources of sparse rows that need no large library: SciPy's .npz, Matrix Market and svmlight. */
@NullMarked
package fmc.data.sparse;

import org.jspecify.annotations.NullMarked;
