package fmc.optimiser.metrics;

import fmc.api.Matrix;
import fmc.api.Seeds;
import fmc.api.chain.Branch;
import fmc.api.chain.SquaredError;
import fmc.api.chain.Tuples;
import fmc.api.data.Dataset;
import fmc.api.data.Recipe;
import fmc.compute.channel.TransitionOperator;
import fmc.compute.stats.BiasedCodebook;
import fmc.compute.stats.ColumnStatistics;
import fmc.compute.stats.WeightsAndGaps;
import fmc.optimiser.costs.CodeCosts;
import fmc.optimiser.costs.EpochSums;
import fmc.optimiser.epoch.EpochPass;
import fmc.optimiser.epoch.PipelineOnData;
import fmc.optimiser.pipeline.CompiledBranch;
import fmc.optimiser.pipeline.CompiledCoupling;
import fmc.optimiser.pipeline.CompiledPipeline;
import java.io.Serializable;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Measures a pipeline on a data set: its distortions, its quantisation and topographic errors, and its use of the
 * codes.
 */
public final class StandardMetrics {
    /** The most numbers in the centroids of all tuples. */
    private static final double MOST_JOINT_VALUES = 1 << 23;

    private final Recipe<PipelineOnData> recipe;
    private final CompiledPipeline compiled;
    private final List<CompiledBranch> branches;
    private final PipelineOnData onData;
    private final long seed;
    private final Map<String, Double> values = new LinkedHashMap<>();

    public StandardMetrics(Recipe<PipelineOnData> recipe, long seed) {
        this.recipe = recipe;
        this.onData = recipe.make();
        this.compiled = onData.compiled();
        this.branches = compiled.branches();
        this.seed = seed;
    }

    public static List<String> notes(CompiledPipeline compiled, Dataset data) {
        if (!isFolded(compiled, data)) {
            return List.of();
        }
        boolean gaps = WeightsAndGaps.of(data).gaps();
        if (gaps && (compiled.branches().size() > 1 || !(compiled.pipeline().error() instanceof SquaredError))) {
            return List.of(
                    "The folded distortion is left out: a round trip returns a whole row, and some values are missing.");
        }
        return jointFits(compiled, data)
                ? List.of()
                : List.of(String.format(
                        Locale.ROOT,
                        "The folded distortion and D1 are left out: they need a centroid for each of the %.3g tuples of codes. The bound, the sum of D0, is given.",
                        compiled.tuples().count()));
    }

    /** Codebooks that share the columns are there to compress, and a bound on a folded distortion that is out of reach is no help. */
    private static boolean isFolded(CompiledPipeline compiled, Dataset data) {
        return !compiled.pipeline().sharesColumns() || (compiled.residual() == null && jointFits(compiled, data));
    }

    private static boolean jointFits(CompiledPipeline compiled, Dataset data) {
        return compiled.branches().size() == 1
                || (compiled.isListable() && compiled.tuples().count() * data.width() <= MOST_JOINT_VALUES);
    }

    public Map<String, Double> all() {
        PairedPass.Sums<MetricSums, EpochPass.Totals> sums = firstPass(recipe);
        MetricSums metricSums = sums.first();
        List<EpochSums> branchSums = sums.second().inOrder();
        double distortion = compiled.residual() != null
                ? 2
                        * metricSums.expectedErrorSum
                        / WeightsAndGaps.of(onData.data()).cells()
                : branchSums.stream().mapToDouble(EpochSums::distortion).sum();
        put("distortion", distortion);
        if (isFolded(compiled, onData.data())) {
            putFoldedMetrics(branchSums);
        }
        put("meanSquaredError", metricSums.squaredDistanceSum / metricSums.weight);
        put("quantisationError", metricSums.distanceSum / metricSums.weight);
        double variance = onData.distinctParts().stream()
                .mapToDouble(part -> ColumnStatistics.of(part).totalVariance())
                .sum();
        if (compiled.pipeline().error() instanceof SquaredError) {
            put("snr", 10 * Math.log10(variance / (distortion / 2)));
        }
        put("cleanSnr", 10 * Math.log10(variance / (metricSums.squaredDistanceSum / metricSums.weight)));
        for (int b = 0; b < branches.size(); b++) {
            putCodeUsage(metricSums, b);
        }
        onData.encoderFamily().metrics(compiledOf(recipe), onData.data()).forEach(this::put);
        return values;
    }

    private static Recipe<CompiledPipeline> compiledOf(Recipe<PipelineOnData> recipe) {
        return () -> recipe.make().compiled();
    }

    private void putCodeUsage(MetricSums metricSums, int b) {
        Branch branch = branches.get(b).stages();
        if (MetricSums.hasNeighbours(branches.get(b).receiver())) {
            put(branch.qualify("topographicError"), metricSums.notAdjacent[b] / metricSums.coded[b]);
        }
        double[] wins = metricSums.wins[b];
        double total = Arrays.stream(wins).sum();
        put(branch.qualify("codesUsed"), (double)
                Arrays.stream(wins).filter(weight -> weight > 0).count());
        put(
                branch.qualify("entropy"),
                Arrays.stream(metricSums.masses[b])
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
        if (!onData.blockEncoder().isHard()) {
            put(branch.qualify("softness"), metricSums.softness[b] / total);
        }
    }

    private void putFoldedMetrics(List<EpochSums> branchSums) {
        List<Optional<EpochSums.Estimate>> own = foldEach(branchSums, false);
        if (compiled.pipeline().coupling() == null) {
            own.get(0).ifPresent(this::putFolded);
            return;
        }
        boolean joint = jointFits(compiled, onData.data())
                && !WeightsAndGaps.of(onData.data()).gaps();
        List<EpochSums> together = List.of();
        if (joint) {
            together = sumRows(recipe, true, EpochPass::everyBranch);
            sum(foldEach(together, true)).ifPresent(this::putFolded);
        }
        for (int b = 0; b < branches.size(); b++) {
            String name = branches.get(b).stages().qualify("d0");
            own.get(b).ifPresent(estimate -> put(name, estimate.value()));
        }
        sum(own).ifPresent(bound -> put("bound", bound.value()));
        if (joint && compiled.pipeline().error() instanceof SquaredError) {
            double gap = 0;
            for (int b = 0; b < branches.size(); b++) {
                double d1 = d1(repeated(branches, branchSums.get(b).centroids(), b), together.get(b));
                put(branches.get(b).stages().qualify("d1"), d1);
                gap += d1;
            }
            put("boundGap", gap);
            put("boundLessGap", sum(own).orElseThrow().value() - gap);
        }
    }

    /**
     * What the other branches' codes add to one branch's: 2 E ‖the centroid given its received code − the centroid
     * given them all‖². Luttrell (1994), equation 36.
     */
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
    private static Matrix repeated(List<CompiledBranch> branches, Matrix vectors, int branch) {
        return CompiledCoupling.projection(
                        Tuples.of(
                                branches.stream().map(CompiledBranch::receiver).toList()),
                        branch)
                .expect(vectors);
    }

    private List<Optional<EpochSums.Estimate>> foldEach(List<EpochSums> branchSums, boolean joint) {
        return IntStream.range(0, branches.size())
                .mapToObj(b -> branchSums
                        .get(b)
                        .folded(
                                other -> sumRows(recipe, joint, branchCosts -> Map.of(b, other.of(branchCosts.get(b))))
                                        .get(0),
                                Seeds.derive(seed, "branch", b)))
                .toList();
    }

    /** Chooses which sums a pass makes, given each branch's costs. */
    private interface SumsChoice extends Serializable {
        Map<Integer, Supplier<EpochSums>> of(List<CodeCosts> branchCosts);
    }

    /** The metrics' sums and every branch's, in one pass, so that they share their search. */
    private static PairedPass.Sums<MetricSums, EpochPass.Totals> firstPass(Recipe<PipelineOnData> recipe) {
        return recipe.make().data().reduce(() -> {
            PipelineOnData onData = recipe.make();
            SumsChoice wanted = onData.compiled().residual() != null ? none -> Map.of() : EpochPass::everyBranch;
            return new PairedPass<>(MetricSums.pass(onData.compiled().branches(), onData), pass(onData, false, wanted));
        });
    }

    private static List<EpochSums> sumRows(Recipe<PipelineOnData> recipe, boolean joint, SumsChoice wanted) {
        return recipe.make()
                .data()
                .reduce(() -> pass(recipe.make(), joint, wanted))
                .inOrder();
    }

    /** A joint pass sums by whole tuples of codes. */
    private static EpochPass pass(PipelineOnData onData, boolean joint, SumsChoice wanted) {
        CompiledPipeline compiled = onData.compiled();
        List<CompiledBranch> branches = compiled.branches();
        if (!joint) {
            return new EpochPass(
                    onData.blockEncoder(), branches, wanted.of(onData.branchCosts()), compiled.coupling(), null);
        }
        TransitionOperator kernels = compiled.joint();
        List<CodeCosts> branchCosts = IntStream.range(0, branches.size())
                .mapToObj(b -> CodeCosts.of(
                        compiled.pipeline().error(),
                        kernels,
                        repeated(branches, compiled.state().codebooks().get(b), b),
                        onData.parts().get(b)))
                .toList();
        return new EpochPass(
                onData.blockEncoder(), branches, wanted.of(branchCosts), null, CompiledBranch.tuples(branches));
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
