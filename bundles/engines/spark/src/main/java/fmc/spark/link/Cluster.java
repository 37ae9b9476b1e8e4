package fmc.spark.link;

/**
 * A Spark application. A <em>request</em> is work to do on some partitions. A <em>partitioning</em> is shared by a
 * table and all the data sets derived from it, and has that table's id: the same partition of each stays on one
 * executor.
 */
public interface Cluster extends AutoCloseable {
    /** The partitioning of work that may run on any executor. */
    long NO_PARTITIONING = -1;

    /** How many tasks can run at once, at least one. */
    int slots();

    /**
     * Broadcasts a request.
     *
     * @param partitions how many its partitioning has
     * @param shuffles the earlier requests whose shuffled replies its tasks may read
     */
    void share(long request, byte[] work, long partitioning, int partitions, long[] shuffles);

    /**
     * The replies of some partitions, given in order. Tasks that were lost with their executor are run again.
     *
     * @param most the bytes past which the last replies are left out; the first always comes
     */
    byte[][] run(long request, int[] partitions, long most);

    /** Sets up a shuffle: each partition's reply goes to another partition, or is not made if its destination is −1. */
    void shuffle(long request, int[] destinations);

    /** Frees a request's broadcast. It never fails, so that it cannot hide an earlier failure. */
    void release(long request);

    /** Frees a request, its shuffle, and the partitioning that it began. */
    void forget(long request);

    @Override
    void close();
}
