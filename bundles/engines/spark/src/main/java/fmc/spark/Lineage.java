package fmc.spark;

import fmc.api.data.Block;
import fmc.api.data.BlockFunction;
import fmc.api.data.Feed;
import fmc.api.data.Recipe;

/** All that an executor needs to make any partition of a data set, for the first time or after a loss. */
sealed interface Lineage {
    long id();

    /** The rows that are kept for it: itself, unless it is a view. */
    Kept kept();

    /**
     * @param id that of the order which first made the rows
     * @param mail the order that delivers the heads, or −1 if there are none
     * @param marks a hash of each partition's values
     */
    record Kept(long id, Making making, PartitionLayout cuts, long mail, int[] marks) implements Lineage {
        @Override
        public Kept kept() {
            return this;
        }

        long family() {
            return making instanceof Derived derived ? derived.parent().kept().family() : id;
        }
    }

    record Viewed(long id, Lineage parent, BlockFunction<Block> change) implements Lineage {
        @Override
        public Kept kept() {
            return parent.kept();
        }
    }

    /** Where kept rows come from. */
    sealed interface Making {}

    /** A feed, split by so many bytes into so many pieces, which the partitions share evenly. */
    record Read(Recipe<Feed> feed, long bytes, int pieces, int partitions) implements Making {}

    record Derived(Lineage parent, BlockFunction<Block> change) implements Making {}
}
