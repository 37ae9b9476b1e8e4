package fmc.api.chain;

import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** The stage that says how many codes there are, and where they sit. Codes are numbered from 0. */
@ConsumerType
public interface Lattice {
    /** The most codes that a lattice may have. */
    int LIMIT = 1 << 22;

    int size();

    /** A name for each coordinate of a position. A plain set of codes has none, and so no distances. */
    default List<String> coordinates() {
        return List.of();
    }

    default double[] position(int code) {
        return new double[0];
    }

    default double squaredDistance(int a, int b) {
        double[] from = position(a);
        double[] to = position(b);
        double sum = 0;
        for (int axis = 0; axis < from.length; axis++) {
            sum += (from[axis] - to[axis]) * (from[axis] - to[axis]);
        }
        return sum;
    }

    /** Whether two codes are neighbours, for the topographic error. */
    default boolean adjacent(int a, int b) {
        return squaredDistance(a, b) <= 1 + 1e-9;
    }

    default boolean onBorder(int code) {
        return false;
    }

    /** Kernels that belong to the lattice itself, and act before the pipeline's own. */
    default List<Kernel> inherentKernels() {
        return List.of();
    }
}
