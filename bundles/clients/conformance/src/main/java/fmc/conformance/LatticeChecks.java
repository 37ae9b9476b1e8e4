package fmc.conformance;

import fmc.api.chain.Lattice;
import fmc.api.chain.RegularLattice;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

final class LatticeChecks {
    /** Only the pairs among this many codes are tried. */
    private static final int TRIED = 64;

    private LatticeChecks() {}

    static void of(Checks checks, Lattice lattice) {
        int size = lattice.size();
        if (!checks.that(
                "the size is in range", () -> Expect.that(size >= 1 && size <= Lattice.LIMIT, "it is " + size))) {
            return;
        }
        int[] codes = IntStream.range(0, Math.min(size, TRIED))
                .map(i -> i % 2 == 0 ? i / 2 : size - 1 - i / 2)
                .toArray();
        checks.finiteAndRepeatable(
                "positions",
                () -> IntStream.of(codes)
                        .mapToObj(lattice::position)
                        .flatMapToDouble(Arrays::stream)
                        .toArray());
        checks.that(
                "a position has a value per coordinate",
                () -> IntStream.of(codes)
                        .forEach(k -> Expect.close(
                                "the length of position " + k,
                                lattice.position(k).length,
                                lattice.coordinates().size(),
                                0)));
        checks.that(
                "distances and neighbours are symmetric",
                () -> pairs(codes, (a, b) -> {
                    double squared = lattice.squaredDistance(a, b);
                    Expect.that(
                            a.equals(b) ? squared == 0 : squared >= 0,
                            "codes " + a + " and " + b + " are " + squared + " apart");
                    Expect.close("the distance back", lattice.squaredDistance(b, a), squared, Expect.ROUNDING);
                    Expect.that(
                            lattice.adjacent(a, b) == lattice.adjacent(b, a),
                            "codes " + a + " and " + b + " disagree on being adjacent");
                }));
        if (lattice instanceof RegularLattice regular) {
            RegularLattice plain = new TrialInputs.Box(regular.axes(), regular.staggered());
            checks.that("the axes agree with the size and the distances", () -> {
                Expect.close("the size", size, plain.size(), 0);
                pairs(
                        codes,
                        (a, b) -> Expect.close(
                                "a squared distance",
                                lattice.squaredDistance(a, b),
                                plain.squaredDistance(a, b),
                                Expect.ROUNDING));
            });
        }
        lattice.inherentKernels().forEach(kernel -> KernelChecks.of(checks, kernel));
    }

    private static void pairs(int[] codes, BiConsumer<Integer, Integer> check) {
        for (int a : codes) {
            for (int b : codes) {
                check.accept(a, b);
            }
        }
    }
}
