package fmc.optimiser.start;

import fmc.api.Matrix;
import fmc.api.data.Dataset;
import java.util.random.RandomGenerator;

/** Greedy k-means++ on a pool of rows in memory. It fills in a codebook, one vector after another. */
interface GreedySeeding {
    /** Goes on from the first {@code known} rows of a codebook. Gaps in a chosen row take the mean. */
    static GreedySeeding of(Dataset pool, double[] mean, Matrix codebook, int known) {
        return pool.isSparse()
                ? new SparseSeeding(pool, mean, codebook, known)
                : new KMeansPlusPlusState(pool, mean, codebook, known);
    }

    /** The weighted sum of the rows' squared distances to their nearest vectors. */
    double potential();

    /** Draws some rows by those distances, and makes the one that lowers the potential most the next vector. */
    void add(int trials, RandomGenerator random);
}
