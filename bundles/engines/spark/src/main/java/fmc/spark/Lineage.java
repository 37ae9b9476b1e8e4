package fmc.spark;

import fmc.api.data.Block;
import fmc.api.data.BlockFunction;
import fmc.api.data.Feed;
import fmc.api.data.Recipe;

/** All that an executor needs to make any partition of a data set, for the first time or after a loss. */
sealed interface Lineage {
    long id();

    /** The data set whose rows are stored: this one, unless it is a view. */
    Stored stored();

    /**
     * A data set whose rows the executors store.
     *
     * @param id that of the request which first made the rows
     * @param shuffle the request that delivers the partitions' leading rows, or −1 if there are none
     * @param hashes a hash of each partition's values
     */
    record Stored(long id, Origin origin, PartitionLayout layout, long shuffle, int[] hashes) implements Lineage {
        @Override
        public Stored stored() {
            return this;
        }

        long partitioning() {
            return origin instanceof Derived derived ? derived.parent().stored().partitioning() : id;
        }
    }

    record View(long id, Lineage parent, BlockFunction<Block> change) implements Lineage {
        @Override
        public Stored stored() {
            return parent.stored();
        }
    }

    /** Where stored rows come from. */
    sealed interface Origin {}

    /** A feed, split by so many bytes into so many pieces, which the partitions share evenly. */
    record Read(Recipe<Feed> feed, long bytes, int pieces, int partitions) implements Origin {}

    record Derived(Lineage parent, BlockFunction<Block> change) implements Origin {}
}
