package fmc.lattices;

import fmc.api.InputException;
import fmc.api.chain.Lattice;
import java.util.List;
import java.util.Locale;

/** What the regular lattices share. */
final class Shapes {
    static final String WRAP = "Whether the ends of an axis meet: one value, or one per axis";

    private Shapes() {}

    static void check(List<Integer> shape, List<Boolean> wrap) {
        if (shape.isEmpty()) {
            throw new InputException("shape", "is empty; give a size for each axis, as in [8, 10]");
        }
        if (wrap.size() != 1 && wrap.size() != shape.size()) {
            throw new InputException(
                    "wrap",
                    "has " + wrap.size() + " values for " + shape.size() + " axes; give one value, or one per axis");
        }
        checkSize("shape", shape.stream().mapToDouble(size -> size).reduce(1, (a, b) -> a * b));
    }

    static void checkSize(String parameter, double codes) {
        if (codes > Lattice.LIMIT) {
            throw new InputException(
                    parameter,
                    String.format(
                            Locale.ROOT,
                            "makes %,.0f codes, and the limit is %,d; use a smaller lattice",
                            codes,
                            Lattice.LIMIT));
        }
    }

    static boolean wraps(List<Boolean> wrap, int axis) {
        return wrap.get(wrap.size() == 1 ? 0 : axis);
    }

    static String name(int axis, int rank) {
        return rank == 1 ? "position" : rank == 2 ? (axis == 0 ? "row" : "column") : "axis" + axis;
    }
}
