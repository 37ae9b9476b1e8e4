package fmc.optimiser.chain;

import fmc.api.Matrix;
import fmc.api.Seeds;
import fmc.api.chain.Branch;
import fmc.api.chain.ParametricEncoder;
import fmc.api.chain.SquaredError;
import fmc.api.chain.TableEncoder;
import fmc.api.chain.Tuples;
import fmc.api.data.Dataset;
import fmc.compute.Chain;
import fmc.compute.Coverage;
import fmc.compute.Summary;
import fmc.compute.Targets;
import fmc.optimiser.measure.Measure;
import fmc.optimiser.measure.Tally;
import java.io.Serializable;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The standard metrics of a network on a data set. */
final class Metrics {
    /** The most numbers in the centroids of all tuples. */
    private static final double MOST_JOINT_VALUES = 1 << 23;

    private final Network network;
    private final List<Limb> limbs;
    private final Bound on;
    private final long seed;
    private final Map<String, Double> values = new LinkedHashMap<>();

    Metrics(Network network, Bound on, long seed) {
        this.network = network;
        this.limbs = network.limbs();
        this.on = on;
        this.seed = seed;
    }

    static List<String> notes(Network network, Dataset data) {
        boolean gaps = Coverage.of(data).gaps();
        if (gaps && (network.limbs().size() > 1 || !(network.pipeline().error() instanceof SquaredError))) {
            return List.of(
                    "The folded distortion is left out: a round trip returns a whole row, and some values are missing.");
        }
        return jointFits(network, data)
                ? List.of()
                : List.of(String.format(
                        Locale.ROOT,
                        "The folded distortion and D1 are left out: they need a centroid for each of the %.3g tuples of codes. The bound, the sum of D0, is given.",
                        Limb.tuples(network.limbs()).count()));
    }

    private static boolean jointFits(Network network, Dataset data) {
        return network.limbs().size() == 1
                || (network.isListable() && Limb.tuples(network.limbs()).count() * data.width() <= MOST_JOINT_VALUES);
    }

    Map<String, Double> all() {
        Both.Sums<Survey, Sweep.Totals> sums = surveyed(network, on.data());
        Survey survey = sums.first();
        List<Tally> tallies = sums.second().inOrder();
        double distortion = tallies.stream().mapToDouble(Tally::distortion).sum();
        put("distortion", distortion);
        folded(tallies);
        put("meanSquaredError", survey.squared / survey.weight);
        put("quantisationError", survey.plain / survey.weight);
        double variance = on.parts().stream()
                .mapToDouble(part -> Summary.of(part).totalVariance())
                .sum();
        if (network.pipeline().error() instanceof SquaredError) {
            put("snr", 10 * Math.log10(variance / (distortion / 2)));
        }
        put("cleanSnr", 10 * Math.log10(variance / (survey.squared / survey.weight)));
        for (int b = 0; b < limbs.size(); b++) {
            codes(survey, b);
        }
        if (network.pipeline().encoder() instanceof ParametricEncoder) {
            put("multiSampleDistortion", MultiSample.of(network, on.data()).objective());
        }
        if (network.pipeline().encoder() instanceof TableEncoder) {
            TableBlocks blocks = TableBlocks.of(network, on);
            put("blocks", blocks.count());
            put("blockOverlap", blocks.overlap());
        }
        return values;
    }

    private void codes(Survey survey, int b) {
        Branch branch = limbs.get(b).branch();
        if (Survey.hasNeighbours(limbs.get(b).receiver())) {
            put(branch.qualify("topographicError"), survey.torn[b] / survey.coded[b]);
        }
        double[] wins = survey.wins[b];
        double total = Arrays.stream(wins).sum();
        put(branch.qualify("codesUsed"), (double)
                Arrays.stream(wins).filter(weight -> weight > 0).count());
        put(
                branch.qualify("entropy"),
                Arrays.stream(survey.masses[b])
                        .map(mass -> mass / total)
                        .map(p -> p > 0 ? Math.max(0, -p * Math.log(p) / Math.log(2)) : 0)
                        .sum());
        int[] border = IntStream.range(0, wins.length)
                .filter(branch.lattice()::onBorder)
                .toArray();
        if (border.length > 0) {
            put(
                    branch.qualify("borderShare"),
                    Arrays.stream(border).mapToDouble(k -> wins[k]).sum() / total);
        }
        if (!on.coder().isHard()) {
            put(branch.qualify("softness"), survey.softness[b] / total);
        }
    }

    private void folded(List<Tally> tallies) {
        List<Optional<Tally.Estimate>> own = foldEach(tallies, false);
        if (network.pipeline().coupling() == null) {
            own.get(0).ifPresent(this::putFolded);
            return;
        }
        boolean joint = jointFits(network, on.data()) && !Coverage.of(on.data()).gaps();
        List<Tally> together = List.of();
        if (joint) {
            together = sweep(network, on.data(), true, Sweep::every);
            sum(foldEach(together, true)).ifPresent(this::putFolded);
        }
        for (int b = 0; b < limbs.size(); b++) {
            String name = limbs.get(b).branch().qualify("d0");
            own.get(b).ifPresent(estimate -> put(name, estimate.value()));
        }
        sum(own).ifPresent(bound -> put("bound", bound.value()));
        if (joint && network.pipeline().error() instanceof SquaredError) {
            double gap = 0;
            for (int b = 0; b < limbs.size(); b++) {
                double d1 = d1(spread(limbs, tallies.get(b).centroids(), b), together.get(b));
                put(limbs.get(b).branch().qualify("d1"), d1);
                gap += d1;
            }
            put("boundGap", gap);
            put("boundLessGap", sum(own).orElseThrow().value() - gap);
        }
    }

    /** 2 E ‖the centroid given one branch's received code − the centroid given them all‖² [36]. */
    private double d1(Matrix own, Tally together) {
        Targets joint = new Targets(together.centroids());
        double[] masses = network.joint().push(together.masses());
        double sum = 0;
        for (int tuple = 0; tuple < masses.length; tuple++) {
            sum += masses[tuple] * joint.cost(own.row(tuple), tuple);
        }
        return 2 * sum / Arrays.stream(masses).sum();
    }

    /** One branch's vectors, repeated for every tuple of received codes. */
    private static Matrix spread(List<Limb> limbs, Matrix vectors, int branch) {
        return Link.projection(Tuples.of(limbs.stream().map(Limb::receiver).toList()), branch)
                .expect(vectors);
    }

    private List<Optional<Tally.Estimate>> foldEach(List<Tally> tallies, boolean joint) {
        return IntStream.range(0, limbs.size())
                .mapToObj(b -> tallies.get(b)
                        .folded(
                                other -> sweep(
                                                network,
                                                on.data(),
                                                joint,
                                                measures -> Map.of(b, other.of(measures.get(b))))
                                        .get(0),
                                Seeds.derive(seed, "branch", b)))
                .toList();
    }

    /** Chooses what to tally, given each branch's measure. */
    private interface Wanted extends Serializable {
        Map<Integer, Supplier<Tally>> of(List<Measure> measures);
    }

    /** The survey and every branch's tally, which share their search. */
    private static Both.Sums<Survey, Sweep.Totals> surveyed(Network network, Dataset data) {
        return data.reduce(() ->
                new Both<>(Survey.pass(network.limbs(), network.on(data)), pass(network, data, false, Sweep::every)));
    }

    private static List<Tally> sweep(Network network, Dataset data, boolean joint, Wanted wanted) {
        return data.reduce(() -> pass(network, data, joint, wanted)).inOrder();
    }

    /** A joint sweep is over whole tuples of codes. */
    private static Sweep pass(Network network, Dataset data, boolean joint, Wanted wanted) {
        Bound on = network.on(data);
        List<Limb> limbs = network.limbs();
        if (!joint) {
            return new Sweep(on.coder(), limbs, wanted.of(on.measures()), network.link(), null);
        }
        Chain chain = network.joint();
        List<Measure> measures = IntStream.range(0, limbs.size())
                .mapToObj(b -> Measure.of(
                        network.pipeline().error(),
                        chain,
                        spread(limbs, network.state().codebooks().get(b), b),
                        on.parts().get(b)))
                .toList();
        return new Sweep(on.coder(), limbs, wanted.of(measures), null, Limb.tuples(limbs));
    }

    private static Optional<Tally.Estimate> sum(List<Optional<Tally.Estimate>> parts) {
        return parts.stream()
                .reduce((a, b) -> a.flatMap(first -> b.map(first::plus)))
                .orElseThrow();
    }

    private void putFolded(Tally.Estimate estimate) {
        put("foldedDistortion", estimate.value());
        if (estimate.standardError() > 0) {
            put("foldedDistortionStandardError", estimate.standardError());
        }
    }

    /** A ratio with nothing under it has no meaning, and is left out. */
    private void put(String name, double value) {
        if (Double.isFinite(value)) {
            values.put(name, value);
        }
    }
}
