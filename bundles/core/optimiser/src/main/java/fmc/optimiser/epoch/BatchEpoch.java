package fmc.optimiser.epoch;

import fmc.api.Matrix;
import fmc.api.data.Recipe;
import fmc.api.train.Step;
import fmc.compute.stats.WeightsAndGaps;
import fmc.optimiser.costs.EpochSums;
import fmc.optimiser.costs.WorstRows;
import fmc.optimiser.encoding.BlockEncoder;
import fmc.optimiser.pipeline.CompiledBranch;
import fmc.optimiser.pipeline.CompiledPipeline;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * One batch epoch: encode every row, sum what each code is given, and move each reference vector to its centroid. Under
 * the squared error that is w_j = Σ_x p(x) P(j|x) x / Σ_x p(x) P(j|x). Luttrell (1994), equations 21, 30 and 43.
 */
public final class BatchEpoch {
    private BatchEpoch() {}

    /** {@code reassign} first gives the cells better codes for the kernels. */
    public static Step step(Recipe<PipelineOnData> recipe, long seed, boolean reassign) {
        PipelineOnData onData = recipe.make();
        CompiledPipeline compiled = onData.compiled();
        Optional<EpochSums> running = runningSums(onData, seed);
        EpochPass.Totals totals = running.isPresent() ? new EpochPass.Totals() : totals(recipe, seed);
        List<Matrix> codebooks = new ArrayList<>();
        double distortion = 0;
        for (EpochSums sums : running.map(List::of).orElseGet(totals::inOrder)) {
            distortion += sums.distortion();
            int b = codebooks.size();
            if (!compiled.branches().get(b).kernels().isIdentity()) {
                // Behind a kernel, unused codes are correct.
                codebooks.add(reassign ? sums.reassigned() : sums.centroids());
            } else {
                boolean plain = compiled.trainingCoupling() == null
                        && onData.blockEncoder().isHard();
                codebooks.add(plain ? withEmptyCodesMoved(recipe, b, sums) : sums.centroids());
            }
        }
        Map<String, Double> recorded = new LinkedHashMap<>();
        recorded.put("distortion", distortion);
        double objective = distortion;
        if (onData.encoderFamily().hasFreeEnergy() && !onData.presenting(seed).isHard()) {
            objective = totals.freeEnergy / WeightsAndGaps.of(onData.data()).weight();
            recorded.put("freeEnergy", objective);
        }
        return new Step(compiled.state().withCodebooks(codebooks), recorded, objective);
    }

    /** Where each whole row goes to one code, the sums may follow the rows that changed. */
    private static Optional<EpochSums> runningSums(PipelineOnData onData, long seed) {
        List<CompiledBranch> branches = onData.compiled().branches();
        BlockEncoder encoder = onData.presenting(seed);
        return branches.size() == 1
                        && branches.get(0).columns().whole()
                        && onData.compiled().trainingCoupling() == null
                        && encoder.isHard()
                ? onData.branchCosts().get(0).runningSums(block -> encoder.codes(block)[0], encoder::onlySearch)
                : Optional.empty();
    }

    /** Encodes every row, and sums what each code is given. */
    static EpochPass.Totals totals(Recipe<PipelineOnData> recipe, long seed) {
        return recipe.make().data().reduce(() -> pass(recipe.make(), seed));
    }

    private static EpochPass pass(PipelineOnData onData, long seed) {
        CompiledPipeline compiled = onData.compiled();
        return new EpochPass(
                onData.presenting(seed),
                compiled.branches(),
                EpochPass.everyBranch(onData.branchCosts()),
                compiled.trainingCoupling(),
                null);
    }

    /** The centroids, with empty codes moved to badly served rows. */
    private static Matrix withEmptyCodesMoved(Recipe<PipelineOnData> recipe, int branch, EpochSums sums) {
        Matrix centroids = sums.centroids();
        double[] masses = sums.masses();
        int[] empty =
                IntStream.range(0, masses.length).filter(k -> masses[k] == 0).toArray();
        if (empty.length > 0) {
            PipelineOnData onData = recipe.make();
            List<WorstRows.Worst> worst = WorstRows.of(
                    onData.compiled().pipeline().error(),
                    centroids,
                    onData.parts().get(branch),
                    empty.length,
                    () -> recipe.make().branchCosts().get(branch));
            for (int i = 0; i < worst.size(); i++) {
                centroids.setRow(empty[i], worst.get(i).row());
            }
        }
        return centroids;
    }
}
