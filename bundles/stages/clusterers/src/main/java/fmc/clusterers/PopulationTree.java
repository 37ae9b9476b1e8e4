package fmc.clusterers;

import fmc.clusterers.Agglomeration.Merge;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The hierarchy of some codes, which is cut so that a few stray rows do not count as a cluster. */
final class PopulationTree {
    /** A cluster is tiny if it has fewer rows than this, and also less than a share of the mean cluster's weight. */
    private static final int FEWEST_ROWS = 10;

    private static final double LEAST_SHARE = 0.05;

    /**
     * Two clusters are distinct if their means are so many standard deviations apart. The halves of one normal
     * population are 2.7 apart, and those of a uniform one 3.5.
     */
    private static final double DISTINCT_DEVIATIONS = 4;

    /** The rows between them must also weigh at most this share of n_a n_b / (n_a + n_b). */
    private static final double DISTINCT_BORDER = 0.15;

    /** Added to the rows between them, since a count of none is likely enough when three are expected. */
    private static final double UNSEEN_ROWS = 3;

    private final UsedCodes codes;
    private final List<Merge> merges;
    private final double weight;
    private final double smallest;

    /**
     * Some clusters of the codes.
     *
     * @param clusters numbered from 0; {@link UsedCodes#NONE} for the codes of a tiny cluster that was not counted
     * @param needed whether one cluster fewer would join two distinct populations
     * @param hasTinyClusters whether tiny clusters had to be counted, to make up the number
     */
    record Cut(int[] clusters, boolean needed, boolean hasTinyClusters) {}

    /** A cluster under the share {@code smallest} of the mean cluster's weight is tiny, however many rows it has. */
    PopulationTree(UsedCodes codes, double smallest) {
        this.smallest = smallest;
        this.codes = codes;
        merges = Agglomeration.of(codes);
        weight = Arrays.stream(codes.weights()).sum();
    }

    /** Undoes the last merges until there are so many clusters that are not tiny. */
    Cut cut(int number) {
        Predicate<RowGroup> counts = rows ->
                rows.weight() >= Math.max(smallest, rows.count() < FEWEST_ROWS ? LEAST_SHARE : 0) * weight / number;
        int made = merges.size();
        int found = 1;
        while (found < number && made > 0) {
            Merge merge = merges.get(--made);
            found += (counts.test(merge.keptRows()) ? 1 : 0)
                    + (counts.test(merge.goneRows()) ? 1 : 0)
                    - (counts.test(merge.keptRows().plus(merge.goneRows())) ? 1 : 0);
        }
        if (found < number) {
            return new Cut(Partitioner.inOrder(roots(codes.size() - number)), false, true);
        }
        int[] roots = roots(made);
        int[] clusters = Partitioner.inOrder(roots);
        List<RowGroup> groups = codes.byCluster(clusters);
        Map<Integer, Integer> numbers = new HashMap<>();
        for (int k = 0; k < clusters.length; k++) {
            int next = numbers.size();
            clusters[k] = counts.test(groups.get(clusters[k]))
                    ? numbers.computeIfAbsent(clusters[k], unused -> next)
                    : UsedCodes.NONE;
        }
        return new Cut(clusters, number > 1 && areDistinct(merges.get(made), roots), false);
    }

    /** The lowest code of each code's cluster, after so many merges. */
    private int[] roots(int made) {
        int[] roots = IntStream.range(0, codes.size()).toArray();
        merges.subList(0, made).forEach(merge -> roots[merge.gone()] = merge.kept());
        Arrays.setAll(roots, k -> roots[roots[k]]);
        return roots;
    }

    /** Compares two clusters along the direction that would part them best if the columns were independent. */
    private boolean areDistinct(Merge merge, int[] roots) {
        RowGroup a = merge.keptRows();
        RowGroup b = merge.goneRows();
        double[] direction = new double[a.mean().length];
        double gap = 0;
        for (int c = 0; c < direction.length; c++) {
            double step = a.mean()[c] - b.mean()[c];
            direction[c] = step / (a.variance()[c] + b.variance()[c] + 2 * codes.floor());
            gap += direction[c] * step;
        }
        double deviation =
                (deviation(a, merge.kept(), roots, direction) + deviation(b, merge.gone(), roots, direction)) / 2;
        return gap > DISTINCT_DEVIATIONS * deviation
                && (merge.border() + UNSEEN_ROWS) * (1 / a.weight() + 1 / b.weight()) <= DISTINCT_BORDER;
    }

    /** The standard deviation of a cluster's rows along a direction. Within one code, columns count as independent. */
    private double deviation(RowGroup cluster, int root, int[] roots, double[] direction) {
        double squares = 0;
        for (int k = 0; k < roots.length; k++) {
            if (roots[k] == root) {
                RowGroup code = codes.rows(k);
                double offset = 0;
                double within = 0;
                for (int c = 0; c < direction.length; c++) {
                    offset += direction[c] * (code.mean()[c] - cluster.mean()[c]);
                    within += direction[c] * direction[c] * code.variance()[c];
                }
                squares += code.weight() * (offset * offset + within);
            }
        }
        return Math.sqrt(squares / cluster.weight());
    }
}
