package fmc.compute.search.provider;

import fmc.api.data.Dataset;
import fmc.compute.simd.Arithmetic;
import fmc.compute.stats.BiasedCodebook;
import java.util.function.LongPredicate;

/** Searches one set of rows for one codebook after another, and holds whatever makes the later searches quicker. */
public interface SearchProvider extends AutoCloseable {
    /** An engine's {@code Runner} implements this to take over the search, as one on a GPU would. */
    interface Factory {
        /** {@code room} says whether the provider may keep so many bytes on the heap, in place of what it had. */
        SearchProvider open(Dataset rows, LongPredicate room);
    }

    SearchMethod plan(BiasedCodebook targets, Arithmetic arithmetic);

    /** A run closes its providers when it ends. One that serves a single search is left to its engine. */
    @Override
    default void close() {}
}
