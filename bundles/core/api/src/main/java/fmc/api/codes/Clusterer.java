package fmc.api.codes;

import fmc.api.Matrix;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** The stage that groups reference vectors. */
@ConsumerType
public interface Clusterer {
    /**
     * Checks, before training, that it can group so many reference vectors.
     *
     * @throws InputException if it cannot
     */
    default void check(int codes) {}

    /**
     * Groups a codebook.
     *
     * @param vectors in the transformed space
     * @param weights the weight of the rows that each vector serves; some may be 0
     */
    Clustering cluster(Matrix vectors, double[] weights, long seed);

    /**
     * Groups a codebook, given what its rows say of each vector. This is the method that fmc calls; unless it is
     * overridden, only the weights are used.
     */
    default Clustering cluster(Matrix vectors, CodeStatistics statistics, long seed) {
        return cluster(vectors, statistics.weights().clone(), seed);
    }

    /** A name for each cluster that it gives, of which some may be empty; or none at all. */
    default List<String> names() {
        return List.of();
    }

    /**
     * The groups.
     *
     * @param clusters each vector's cluster, numbered from 0
     * @param suggested the number of clusters that suits the codebook best, or 0 for no opinion
     */
    record Clustering(int[] clusters, int suggested) {}
}
