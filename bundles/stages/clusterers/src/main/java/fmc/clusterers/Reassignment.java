package fmc.clusterers;

import fmc.api.Cancellation;
import fmc.api.chain.WinnerTakeAll;
import java.util.Arrays;
import java.util.List;

/**
 * Moves each code to the cluster under which its rows are likeliest, which mends early merges that later ones showed to
 * be wrong. A cluster is a normal distribution with independent columns. Its prior, for a code, is the weight of the
 * rows between that code and it, plus one.
 */
final class Reassignment {
    private static final int MOST_STEPS = 20;

    private Reassignment() {}

    /** It stops before a step that would empty a cluster. A code with no cluster is left without. */
    static int[] of(UsedCodes codes, int[] start) {
        int[] clusters = start;
        for (int step = 0; step < MOST_STEPS; step++) {
            Cancellation.check();
            int[] moved = step(codes, clusters);
            if (Arrays.equals(moved, clusters)
                    || Arrays.stream(moved).distinct().count()
                            < Arrays.stream(clusters).distinct().count()) {
                break;
            }
            clusters = moved;
        }
        return clusters;
    }

    private static int[] step(UsedCodes codes, int[] clusters) {
        List<RowGroup> groups = codes.byCluster(clusters);
        double[] logVolumes = groups.stream()
                .mapToDouble(group -> Arrays.stream(group.variance())
                        .map(variance -> StrictMath.log(variance + codes.floor()))
                        .sum())
                .toArray();
        int[] moved = clusters.clone();
        for (int k = 0; k < clusters.length; k++) {
            if (clusters[k] == UsedCodes.NONE) {
                continue;
            }
            double[] borders = new double[groups.size()];
            codes.borders(k).forEach((other, weight) -> {
                if (clusters[other] != UsedCodes.NONE) {
                    borders[clusters[other]] += weight;
                }
            });
            RowGroup code = codes.rows(k);
            double[] costs = new double[groups.size()];
            Arrays.setAll(
                    costs,
                    g -> meanSquaredScore(code, groups.get(g), codes.floor())
                            + logVolumes[g]
                            - 2 * StrictMath.log1p(borders[g]));
            moved[k] = WinnerTakeAll.winner(costs);
        }
        return moved;
    }

    /** The mean, over a code's rows, of their squared distance from a cluster in units of its standard deviations. */
    private static double meanSquaredScore(RowGroup code, RowGroup cluster, double floor) {
        double sum = 0;
        for (int c = 0; c < code.mean().length; c++) {
            double step = code.mean()[c] - cluster.mean()[c];
            sum += (step * step + code.variance()[c] + floor) / (cluster.variance()[c] + floor);
        }
        return sum;
    }
}
