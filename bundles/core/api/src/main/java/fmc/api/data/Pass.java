package fmc.api.data;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * One pass over the rows, as a function from blocks to statistics that add.
 *
 * @param <S> the statistics; a runner uses each from one thread at a time
 */
@ConsumerType
public interface Pass<S> {
    /** The statistics of no rows. */
    S empty();

    void add(S statistics, Block block);

    /** Adds the statistics of later rows to those of earlier ones. */
    void merge(S earlier, S later);

    /** How many rows make it worth starting and merging one more set of statistics. */
    default long grain() {
        return 0;
    }
}
