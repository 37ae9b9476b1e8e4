package fmc.optimiser.chain;

import fmc.api.Matrix;
import fmc.api.chain.Encoder;
import fmc.api.chain.FreeEnergyEncoder;
import fmc.api.data.Dataset;
import fmc.api.train.Step;
import fmc.compute.Coverage;
import fmc.optimiser.measure.Tally;
import fmc.optimiser.measure.WorstRows;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The batch epoch: every row is encoded, and each reference vector moves to its centroid [21, 30, 43]. */
final class Centroids {
    private Centroids() {}

    /** {@code reassign} first gives the cells better codes for the kernels. */
    static Step step(Network network, Dataset data, long seed, boolean reassign) {
        Encoder encoder = network.pipeline().encoder();
        Bound on = network.on(data);
        Sweep.Totals totals = data.reduce(() -> sweep(network, data, seed));
        List<Matrix> codebooks = new ArrayList<>();
        double distortion = 0;
        for (Tally tally : totals.inOrder()) {
            distortion += tally.distortion();
            int b = codebooks.size();
            if (!network.limbs().get(b).chain().isIdentity()) {
                // Behind a kernel, unused codes are correct.
                codebooks.add(reassign ? tally.reassigned() : tally.centroids());
            } else {
                boolean plain = network.trainingLink() == null && on.coder().isHard();
                codebooks.add(plain ? revived(network, data, b, tally) : tally.centroids());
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
        return new Step(network.state().withCodebooks(codebooks), measures, objective);
    }

    static Sweep sweep(Network network, Dataset data, long seed) {
        Bound on = network.on(data);
        return new Sweep(
                on.presenting(network.pipeline().encoder(), seed),
                network.limbs(),
                Sweep.every(on.measures()),
                network.trainingLink(),
                null);
    }

    /** The centroids, with empty codes moved to badly served rows. */
    private static Matrix revived(Network network, Dataset data, int branch, Tally tally) {
        Matrix centroids = tally.centroids();
        double[] masses = tally.masses();
        int[] empty =
                IntStream.range(0, masses.length).filter(k -> masses[k] == 0).toArray();
        if (empty.length > 0) {
            List<WorstRows.Worst> worst = WorstRows.of(
                    network.pipeline().error(),
                    centroids,
                    network.on(data).parts().get(branch),
                    empty.length,
                    () -> network.on(data).measures().get(branch));
            for (int i = 0; i < worst.size(); i++) {
                centroids.setRow(empty[i], worst.get(i).row());
            }
        }
        return centroids;
    }
}
