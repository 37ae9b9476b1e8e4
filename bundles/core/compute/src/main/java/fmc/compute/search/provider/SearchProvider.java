package fmc.compute.search.provider;

import fmc.compute.simd.Arithmetic;
import fmc.compute.stats.BiasedCodebook;

/** Searches one set of rows for one codebook after another, and holds whatever makes the later searches quicker. */
public interface SearchProvider {
    SearchMethod plan(BiasedCodebook targets, Arithmetic arithmetic);
}
