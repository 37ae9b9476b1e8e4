package fmc.report;

import fmc.api.chain.Axis;
import fmc.api.chain.Lattice;
import fmc.api.chain.RegularLattice;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Lists a lattice's adjacent codes. Only an irregular lattice has all its pairs tried. */
final class Neighbours {
    private static final int MOST_AXES = 4;
    private static final int MOST_IRREGULAR = 2000;

    private Neighbours() {}

    /** Each pair once, as two codes in turn; none for a lattice without distances, or past the limits. */
    static int[] pairs(Lattice lattice) {
        IntStream.Builder pairs = IntStream.builder();
        if (lattice instanceof RegularLattice regular) {
            List<Axis> axes = regular.axes();
            for (int a = 0, size = regular.size(); a < size && axes.size() <= MOST_AXES; a++) {
                for (int b : around(axes, a)) {
                    if (a < b && (!regular.staggered() || regular.adjacent(a, b))) {
                        pairs.add(a).add(b);
                    }
                }
            }
        } else if (!lattice.coordinates().isEmpty() && lattice.size() <= MOST_IRREGULAR) {
            for (int a = 0; a < lattice.size(); a++) {
                for (int b = a + 1; b < lattice.size(); b++) {
                    if (lattice.adjacent(a, b)) {
                        pairs.add(a).add(b);
                    }
                }
            }
        }
        return pairs.build().toArray();
    }

    /** The pairs that a mesh joins: those that are a single step apart, so no diagonals. */
    static int[] mesh(Lattice lattice) {
        int[] pairs = pairs(lattice);
        if (!(lattice instanceof RegularLattice regular) || regular.staggered()) {
            return pairs;
        }
        IntStream.Builder straight = IntStream.builder();
        for (int p = 0; p < pairs.length; p += 2) {
            int[] from = regular.indices(pairs[p]);
            int[] to = regular.indices(pairs[p + 1]);
            if (IntStream.range(0, from.length).filter(a -> from[a] != to[a]).count() == 1) {
                straight.add(pairs[p]).add(pairs[p + 1]);
            }
        }
        return straight.build().toArray();
    }

    /** The codes whose every index is within one of this code's. */
    private static List<Integer> around(List<Axis> axes, int code) {
        List<Integer> found = new ArrayList<>(List.of(code));
        int stride = 1;
        for (int a = axes.size() - 1; a >= 0; a--) {
            int size = axes.get(a).size();
            int index = code / stride % size;
            int known = found.size();
            for (int step = -1; step <= 1; step += 2) {
                int next = axes.get(a).wraps() && size > 2 ? Math.floorMod(index + step, size) : index + step;
                for (int i = 0; i < known && next >= 0 && next < size; i++) {
                    found.add(found.get(i) + (next - index) * stride);
                }
            }
            stride *= size;
        }
        return found;
    }
}
