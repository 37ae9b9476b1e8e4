package fmc.spark.link;

/**
 * A Spark application. An <em>order</em> is work for some partitions of a <em>family</em>, which is a table and all that
 * is derived from it: the same partition of each stays on one executor.
 */
public interface Cluster extends AutoCloseable {
    /** The family of work that may run anywhere. */
    long NO_FAMILY = -1;

    /** How many tasks can run at once, at least one. */
    int slots();

    /**
     * Broadcasts an order.
     *
     * @param partitions how many its family has
     * @param mail the orders whose letters its tasks may ask for
     */
    void share(long order, byte[] work, long family, int partitions, long[] mail);

    /**
     * The replies of some partitions, given in order. Tasks that were lost with their executor are run again.
     *
     * @param most the bytes past which the last replies are left out; the first always comes
     */
    byte[][] run(long order, int[] partitions, long most);

    /** Arranges that each partition's reply goes as a letter to another partition, or is not needed if that is −1. */
    void post(long order, int[] addresses);

    /** Lets go of an order's broadcast. It never fails, so that it cannot hide an earlier failure. */
    void release(long order);

    /** Lets go of an order, its letters, and the family that it began. */
    void forget(long order);

    @Override
    void close();
}
