package fmc.compute.channel;

import fmc.api.chain.Axis;
import fmc.api.chain.Channel;
import fmc.api.chain.RegularLattice;
import fmc.api.chain.Tuples;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** A radial kernel on a regular lattice, held as one list of offsets and weights, which is the same from every code. */
final class Stencil implements Channel.Rows {
    private final List<Axis> axes;
    private final Tuples codes;

    /** From even rows, and from odd ones if the lattice is staggered. */
    private final List<List<Reach>> reaches;

    private record Reach(int[] offsets, double weight) {}

    Stencil(RegularLattice lattice, DoubleUnaryOperator weight) {
        axes = lattice.axes();
        codes = new Tuples(axes.stream().mapToInt(Axis::size).toArray());
        reaches = lattice.staggered()
                ? List.of(reaches(0.5, weight), reaches(-0.5, weight))
                : List.of(reaches(0, weight));
    }

    static int leastOffset(Axis axis) {
        return axis.wraps() ? -(axis.size() / 2) : 1 - axis.size();
    }

    static int offsets(Axis axis) {
        return axis.wraps() ? axis.size() : 2 * axis.size() - 1;
    }

    static double offsets(RegularLattice lattice) {
        return new Tuples(lattice.axes().stream().mapToInt(Stencil::offsets).toArray()).count();
    }

    static int wrap(int index, int size) {
        return index < 0 ? index + size : index >= size ? index - size : index;
    }

    private List<Reach> reaches(double shift, DoubleUnaryOperator weight) {
        Tuples box = new Tuples(axes.stream().mapToInt(Stencil::offsets).toArray());
        List<Reach> found = new ArrayList<>();
        for (int i = 0, count = (int) box.count(); i < count; i++) {
            int[] offsets = box.codes(i);
            double squared = 0;
            for (int a = 0; a < offsets.length; a++) {
                offsets[a] += leastOffset(axes.get(a));
                squared += axes.get(a).squared(offsets[a] + (a == 1 ? (offsets[0] & 1) * shift : 0));
            }
            double value = weight.applyAsDouble(squared);
            if (value > 0) {
                found.add(new Reach(offsets, value));
            }
        }
        return found;
    }

    @Override
    public void list(int code, Channel.Entries entries) {
        int[] indices = codes.codes(code);
        List<Reach> around = reaches.get(indices[0] % reaches.size());
        double total = 0;
        for (Reach reach : around) {
            total += target(indices, reach.offsets()) < 0 ? 0 : reach.weight();
        }
        for (Reach reach : around) {
            int target = target(indices, reach.offsets());
            if (target >= 0) {
                entries.add(target, reach.weight() / total);
            }
        }
    }

    /** The code at an offset, or −1 past an edge. */
    private int target(int[] indices, int[] offsets) {
        int code = 0;
        for (int a = 0; a < indices.length; a++) {
            int index = indices[a] + offsets[a];
            int wrapped = wrap(index, codes.sizes()[a]);
            if (wrapped != index && !axes.get(a).wraps()) {
                return -1;
            }
            code = code * codes.sizes()[a] + wrapped;
        }
        return code;
    }
}
