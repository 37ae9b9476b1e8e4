package fmc.optimiser.chain;

import fmc.api.Matrix;
import fmc.api.Seeds;
import fmc.api.chain.Branch;
import fmc.api.chain.ParametricEncoder;
import fmc.api.chain.SquaredError;
import fmc.api.chain.TableEncoder;
import fmc.api.chain.Tuples;
import fmc.api.data.Dataset;
import fmc.compute.channel.TransitionOperator;
import fmc.compute.stats.BiasedCodebook;
import fmc.compute.stats.ColumnStatistics;
import fmc.compute.stats.Coverage;
import fmc.optimiser.costs.CodeCosts;
import fmc.optimiser.costs.EpochSums;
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
final class StandardMetrics {
    /** The most numbers in the centroids of all tuples. */
    private static final double MOST_JOINT_VALUES = 1 << 23;

    private final CompiledPipeline compiled;
    private final List<CompiledBranch> compiledBranches;
    private final PipelineOnData on;
    private final long seed;
    private final Map<String, Double> values = new LinkedHashMap<>();

    StandardMetrics(CompiledPipeline compiled, PipelineOnData on, long seed) {
        this.compiled = compiled;
        this.compiledBranches = compiled.compiledBranches();
        this.on = on;
        this.seed = seed;
    }

    static List<String> notes(CompiledPipeline compiled, Dataset data) {
        boolean gaps = Coverage.of(data).gaps();
        if (gaps
                && (compiled.compiledBranches().size() > 1
                        || !(compiled.pipeline().error() instanceof SquaredError))) {
            return List.of(
                    "The folded distortion is left out: a round trip returns a whole row, and some values are missing.");
        }
        return jointFits(compiled, data)
                ? List.of()
                : List.of(String.format(
                        Locale.ROOT,
                        "The folded distortion and D1 are left out: they need a centroid for each of the %.3g tuples of codes. The bound, the sum of D0, is given.",
                        CompiledBranch.tuples(compiled.compiledBranches()).count()));
    }

    private static boolean jointFits(CompiledPipeline compiled, Dataset data) {
        return compiled.compiledBranches().size() == 1
                || (compiled.isListable()
                        && CompiledBranch.tuples(compiled.compiledBranches()).count() * data.width()
                                <= MOST_JOINT_VALUES);
    }

    Map<String, Double> all() {
        PairedPass.Sums<MetricSums, EpochPass.Totals> sums = surveyed(compiled, on.data());
        MetricSums survey = sums.first();
        List<EpochSums> tallies = sums.second().inOrder();
        double distortion = tallies.stream().mapToDouble(EpochSums::distortion).sum();
        put("distortion", distortion);
        folded(tallies);
        put("meanSquaredError", survey.squared / survey.weight);
        put("quantisationError", survey.plain / survey.weight);
        double variance = on.parts().stream()
                .mapToDouble(part -> ColumnStatistics.of(part).totalVariance())
                .sum();
        if (compiled.pipeline().error() instanceof SquaredError) {
            put("snr", 10 * Math.log10(variance / (distortion / 2)));
        }
        put("cleanSnr", 10 * Math.log10(variance / (survey.squared / survey.weight)));
        for (int b = 0; b < compiledBranches.size(); b++) {
            codes(survey, b);
        }
        if (compiled.pipeline().encoder() instanceof ParametricEncoder) {
            put(
                    "multiSampleDistortion",
                    MultiSampleObjective.of(compiled, on.data()).objective());
        }
        if (compiled.pipeline().encoder() instanceof TableEncoder) {
            TiedCodes blocks = TiedCodes.of(compiled, on);
            put("blocks", blocks.count());
            put("blockOverlap", blocks.overlap());
        }
        return values;
    }

    private void codes(MetricSums survey, int b) {
        Branch branch = compiledBranches.get(b).branch();
        if (MetricSums.hasNeighbours(compiledBranches.get(b).receiver())) {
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

    private void folded(List<EpochSums> tallies) {
        List<Optional<EpochSums.Estimate>> own = foldEach(tallies, false);
        if (compiled.pipeline().coupling() == null) {
            own.get(0).ifPresent(this::putFolded);
            return;
        }
        boolean joint =
                jointFits(compiled, on.data()) && !Coverage.of(on.data()).gaps();
        List<EpochSums> together = List.of();
        if (joint) {
            together = sweep(compiled, on.data(), true, EpochPass::every);
            sum(foldEach(together, true)).ifPresent(this::putFolded);
        }
        for (int b = 0; b < compiledBranches.size(); b++) {
            String name = compiledBranches.get(b).branch().qualify("d0");
            own.get(b).ifPresent(estimate -> put(name, estimate.value()));
        }
        sum(own).ifPresent(bound -> put("bound", bound.value()));
        if (joint && compiled.pipeline().error() instanceof SquaredError) {
            double gap = 0;
            for (int b = 0; b < compiledBranches.size(); b++) {
                double d1 = d1(spread(compiledBranches, tallies.get(b).centroids(), b), together.get(b));
                put(compiledBranches.get(b).branch().qualify("d1"), d1);
                gap += d1;
            }
            put("boundGap", gap);
            put("boundLessGap", sum(own).orElseThrow().value() - gap);
        }
    }

    /** 2 E ‖the centroid given one branch's received code − the centroid given them all‖² [36]. */
    private double d1(Matrix own, EpochSums together) {
        BiasedCodebook joint = new BiasedCodebook(together.centroids());
        double[] masses = compiled.joint().push(together.masses());
        double sum = 0;
        for (int tuple = 0; tuple < masses.length; tuple++) {
            sum += masses[tuple] * joint.cost(own.row(tuple), tuple);
        }
        return 2 * sum / Arrays.stream(masses).sum();
    }

    /** One branch's vectors, repeated for every tuple of received codes. */
    private static Matrix spread(List<CompiledBranch> compiledBranches, Matrix vectors, int branch) {
        return CompiledCoupling.projection(
                        Tuples.of(compiledBranches.stream()
                                .map(CompiledBranch::receiver)
                                .toList()),
                        branch)
                .expect(vectors);
    }

    private List<Optional<EpochSums.Estimate>> foldEach(List<EpochSums> tallies, boolean joint) {
        return IntStream.range(0, compiledBranches.size())
                .mapToObj(b -> tallies.get(b)
                        .folded(
                                other -> sweep(
                                                compiled,
                                                on.data(),
                                                joint,
                                                measures -> Map.of(b, other.of(measures.get(b))))
                                        .get(0),
                                Seeds.derive(seed, "branch", b)))
                .toList();
    }

    /** Chooses what to tally, given each branch's measure. */
    private interface Wanted extends Serializable {
        Map<Integer, Supplier<EpochSums>> of(List<CodeCosts> measures);
    }

    /** The survey and every branch's tally, which share their search. */
    private static PairedPass.Sums<MetricSums, EpochPass.Totals> surveyed(CompiledPipeline compiled, Dataset data) {
        return data.reduce(() -> new PairedPass<>(
                MetricSums.pass(compiled.compiledBranches(), compiled.on(data)),
                pass(compiled, data, false, EpochPass::every)));
    }

    private static List<EpochSums> sweep(CompiledPipeline compiled, Dataset data, boolean joint, Wanted wanted) {
        return data.reduce(() -> pass(compiled, data, joint, wanted)).inOrder();
    }

    /** A joint sweep is over whole tuples of codes. */
    private static EpochPass pass(CompiledPipeline compiled, Dataset data, boolean joint, Wanted wanted) {
        PipelineOnData on = compiled.on(data);
        List<CompiledBranch> compiledBranches = compiled.compiledBranches();
        if (!joint) {
            return new EpochPass(on.coder(), compiledBranches, wanted.of(on.measures()), compiled.link(), null);
        }
        TransitionOperator chain = compiled.joint();
        List<CodeCosts> measures = IntStream.range(0, compiledBranches.size())
                .mapToObj(b -> CodeCosts.of(
                        compiled.pipeline().error(),
                        chain,
                        spread(compiledBranches, compiled.state().codebooks().get(b), b),
                        on.parts().get(b)))
                .toList();
        return new EpochPass(
                on.coder(), compiledBranches, wanted.of(measures), null, CompiledBranch.tuples(compiledBranches));
    }

    private static Optional<EpochSums.Estimate> sum(List<Optional<EpochSums.Estimate>> parts) {
        return parts.stream()
                .reduce((a, b) -> a.flatMap(first -> b.map(first::plus)))
                .orElseThrow();
    }

    private void putFolded(EpochSums.Estimate estimate) {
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
