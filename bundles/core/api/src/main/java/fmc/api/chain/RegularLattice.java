package fmc.api.chain;

import java.util.Arrays;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** A lattice whose codes fill a box, numbered row-major. Kernels on it never need a table of all pairs. */
@ConsumerType
public interface RegularLattice extends Lattice {
    List<Axis> axes();

    /** On two axes only: whether odd rows sit half a step further along the second, as hexagons do. */
    default boolean staggered() {
        return false;
    }

    /** A code's index along each axis. */
    default int[] indices(int code) {
        return new Tuples(axes().stream().mapToInt(Axis::size).toArray()).codes(code);
    }

    /** A code's position in steps along each axis. */
    default double[] steps(int code) {
        int[] indices = indices(code);
        double[] steps = new double[indices.length];
        Arrays.setAll(steps, a -> indices[a] + (a == 1 && staggered() ? indices[0] % 2 * 0.5 : 0));
        return steps;
    }

    @Override
    default int size() {
        int size = 1;
        for (Axis axis : axes()) {
            size *= axis.size();
        }
        return size;
    }

    @Override
    default List<String> coordinates() {
        return axes().stream().map(Axis::name).toList();
    }

    @Override
    default double[] position(int code) {
        List<Axis> axes = axes();
        double[] position = steps(code);
        Arrays.setAll(position, a -> position[a] * Math.sqrt(axes.get(a).squaredStep()));
        return position;
    }

    @Override
    default double squaredDistance(int a, int b) {
        List<Axis> axes = axes();
        double[] from = steps(a);
        double[] to = steps(b);
        double sum = 0;
        for (int axis = 0; axis < from.length; axis++) {
            sum += axes.get(axis).squared(from[axis] - to[axis]);
        }
        return sum;
    }

    /** No more than one step apart along any axis: eight neighbours on a grid, six among hexagons. */
    @Override
    default boolean adjacent(int a, int b) {
        List<Axis> axes = axes();
        double[] from = steps(a);
        double[] to = steps(b);
        for (int axis = 0; axis < from.length; axis++) {
            if (axes.get(axis).squared(from[axis] - to[axis]) > axes.get(axis).squaredStep()) {
                return false;
            }
        }
        return true;
    }

    @Override
    default boolean onBorder(int code) {
        List<Axis> axes = axes();
        int[] indices = indices(code);
        for (int a = 0; a < indices.length; a++) {
            Axis axis = axes.get(a);
            if (!axis.wraps() && axis.size() > 1 && (indices[a] == 0 || indices[a] == axis.size() - 1)) {
                return true;
            }
        }
        return false;
    }
}
