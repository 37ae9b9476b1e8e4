package fmc.api.source;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * The stage that supplies a table. One that reads a file has a {@code Path} parameter named {@code path}. Which
 * columns are trained on, or are an id, a label or a weight, is not the source's business.
 */
@ConsumerType
public interface Source {
    /** Reads no more than it takes to describe the columns. */
    Sheet open(long seed);

    /** The same, for a source whose cells of text may hold the user's words for a gap, or the word "Total". */
    default Sheet open(long seed, Cleaning cleaning) {
        return open(seed);
    }
}
