package fmc.optimiser.chain;

import fmc.api.Matrix;
import fmc.api.chain.Encoder;
import fmc.api.chain.FreeEnergyEncoder;
import fmc.api.data.Dataset;
import fmc.api.train.Step;
import fmc.compute.stats.Coverage;
import fmc.optimiser.costs.EpochSums;
import fmc.optimiser.costs.WorstRows;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The batch epoch: every row is encoded, and each reference vector moves to its centroid [21, 30, 43]. */
final class BatchEpoch {
    private BatchEpoch() {}

    /** {@code reassign} first gives the cells better codes for the kernels. */
    static Step step(CompiledPipeline compiled, Dataset data, long seed, boolean reassign) {
        Encoder encoder = compiled.pipeline().encoder();
        PipelineOnData on = compiled.on(data);
        EpochPass.Totals totals = data.reduce(() -> sweep(compiled, data, seed));
        List<Matrix> codebooks = new ArrayList<>();
        double distortion = 0;
        for (EpochSums tally : totals.inOrder()) {
            distortion += tally.distortion();
            int b = codebooks.size();
            if (!compiled.compiledBranches().get(b).chain().isIdentity()) {
                // Behind a kernel, unused codes are correct.
                codebooks.add(reassign ? tally.reassigned() : tally.centroids());
            } else {
                boolean plain = compiled.trainingLink() == null && on.coder().isHard();
                codebooks.add(plain ? revived(compiled, data, b, tally) : tally.centroids());
            }
        }
        Map<String, Double> measures = new LinkedHashMap<>();
        measures.put("distortion", distortion);
        double objective = distortion;
        if (encoder instanceof FreeEnergyEncoder
                && !on.presenting(encoder, seed).isHard()) {
            objective = totals.freeEnergy / Coverage.of(data).weight();
            measures.put("freeEnergy", objective);
        }
        return new Step(compiled.state().withCodebooks(codebooks), measures, objective);
    }

    static EpochPass sweep(CompiledPipeline compiled, Dataset data, long seed) {
        PipelineOnData on = compiled.on(data);
        return new EpochPass(
                on.presenting(compiled.pipeline().encoder(), seed),
                compiled.compiledBranches(),
                EpochPass.every(on.measures()),
                compiled.trainingLink(),
                null);
    }

    /** The centroids, with empty codes moved to badly served rows. */
    private static Matrix revived(CompiledPipeline compiled, Dataset data, int branch, EpochSums tally) {
        Matrix centroids = tally.centroids();
        double[] masses = tally.masses();
        int[] empty =
                IntStream.range(0, masses.length).filter(k -> masses[k] == 0).toArray();
        if (empty.length > 0) {
            List<WorstRows.Worst> worst = WorstRows.of(
                    compiled.pipeline().error(),
                    centroids,
                    compiled.on(data).parts().get(branch),
                    empty.length,
                    () -> compiled.on(data).measures().get(branch));
            for (int i = 0; i < worst.size(); i++) {
                centroids.setRow(empty[i], worst.get(i).row());
            }
        }
        return centroids;
    }
}
