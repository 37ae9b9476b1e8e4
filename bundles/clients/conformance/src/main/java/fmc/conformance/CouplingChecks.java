package fmc.conformance;

import fmc.api.chain.Coupling;
import fmc.api.chain.Lattice;
import fmc.api.chain.LayerCoupling;
import fmc.api.chain.ResidualCoupling;
import fmc.api.chain.TupleCoupling;
import fmc.api.chain.Tuples;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

final class CouplingChecks {
    private CouplingChecks() {}

    static void of(Checks checks, Coupling coupling) {
        if (coupling instanceof TupleCoupling tuple) {
            ofLaw(checks, tuple);
        } else if (coupling instanceof LayerCoupling layer) {
            checks.that(
                    "the layer has a pipeline and an epoch",
                    () -> Expect.that(!layer.pipeline().branches().isEmpty() && layer.epochs() > 0, "it has not"));
        } else if (coupling instanceof ResidualCoupling levels) {
            checks.that(
                    "the beam keeps a sum, and the epochs are not negative",
                    () -> Expect.that(levels.beam() > 0 && levels.epochs() >= 0, "they are not so"));
        } else {
            checks.that("declares no law, so the branches stay independent", () -> {});
        }
    }

    private static void ofLaw(Checks checks, TupleCoupling coupling) {
        List<List<Lattice>> candidates = new ArrayList<>();
        for (Lattice lattice : TrialInputs.lattices()) {
            if (lattice.size() <= 20) {
                candidates.add(List.of(lattice, lattice));
            }
            if (lattice.size() <= 4) {
                candidates.add(List.of(lattice, lattice, lattice));
                candidates.add(List.of(lattice, TrialInputs.grid()));
            }
        }
        List<List<Lattice>> joined = Expect.accepted(candidates, coupling::over);
        checks.that(
                "rows sum to 1, and the codes are untouched",
                () -> joined.stream()
                        .flatMap(lattices -> rows(coupling.over(lattices), Tuples.of(lattices)))
                        .forEach(row -> Expect.probabilities("a row", row)));
        TupleCoupling.Law law = coupling.over(joined.get(0));
        checks.finiteAndRepeatable(
                "probabilities",
                () -> rows(law, Tuples.of(joined.get(0)))
                        .flatMapToDouble(Arrays::stream)
                        .toArray());
    }

    private static Stream<double[]> rows(TupleCoupling.Law law, Tuples tuples) {
        return IntStream.range(0, (int) tuples.count()).mapToObj(from -> {
            double[] row = new double[(int) tuples.count()];
            int[] codes = tuples.codes(from);
            law.list(codes, (outcome, probability) -> {
                Expect.that(
                        Arrays.equals(tuples.codes(tuples.index(outcome)), outcome),
                        "an outcome lies outside the lattices");
                row[tuples.index(outcome)] += probability;
            });
            Expect.that(tuples.index(codes) == from, "it changed the codes that it was given");
            return row;
        });
    }
}
