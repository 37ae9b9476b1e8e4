package fmc.conformance;

import fmc.api.Matrix;
import fmc.api.chain.Coupling;
import fmc.api.chain.ExchangeCoupling;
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
        if (coupling instanceof ExchangeCoupling exchange) {
            checks.that(
                    "the destinations agree with the law",
                    () -> joined.forEach(lattices -> compare(exchange, lattices)));
        }
        TupleCoupling.Law law = coupling.over(joined.get(0));
        checks.finiteAndRepeatable(
                "probabilities",
                () -> rows(law, Tuples.of(joined.get(0)))
                        .flatMapToDouble(Arrays::stream)
                        .toArray());
    }

    /** For every tuple, each code's chance of reaching each branch must be the same by the law and by the destinations. */
    private static void compare(ExchangeCoupling exchange, List<Lattice> lattices) {
        Tuples tuples = Tuples.of(lattices);
        TupleCoupling.Law law = exchange.over(lattices);
        Matrix destinations = exchange.destinations(lattices.size());
        Expect.shape("the destinations", destinations, lattices.size(), lattices.size());
        Expect.that(Arrays.stream(tuples.sizes()).distinct().count() == 1, "it joins lattices of different sizes");
        for (int tuple = 0; tuple < tuples.count(); tuple++) {
            int[] sent = tuples.codes(tuple);
            for (int b = 0; b < sent.length; b++) {
                int receiver = b;
                double[] left = new double[tuples.sizes()[b]];
                law.list(sent, (outcome, probability) -> left[outcome[receiver]] += probability);
                for (int sender = 0; sender < sent.length; sender++) {
                    left[sent[sender]] -= destinations.get(sender, b);
                }
                Expect.that(Arrays.stream(left).allMatch(p -> Math.abs(p) < Expect.ROUNDING), "they do not");
            }
        }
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
