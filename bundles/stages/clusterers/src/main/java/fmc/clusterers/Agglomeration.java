package fmc.clusterers;

import fmc.api.Cancellation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Joins the cheapest pair of clusters, again and again. For clusters a and b with weights n, means m and variances v,
 * and a weight B of rows between them, the cost is
 *
 * <pre>
 * Σ_c (m_ac − m_bc)² / (v_ac + v_bc + 2 floor)  ×  h / (B + 2)^¾,   where h = n_a n_b / (n_a + n_b)
 * </pre>
 *
 * <p>This is Ward's cost with two changes. The distance is in units of the clusters' own spread. And Ward's h alone
 * would rather halve a large population than keep a small one, so it is divided by the rows that lie between. Two parts of
 * one population have many of those, in proportion to h, and two populations have few.
 *
 * <p>A merge can make others cheaper, so {@link Dendrogram}'s chains do not apply. Each cluster instead remembers its
 * cheapest partner. When that partner changes, the old cost is kept as a lower bound until it is the least of all.
 */
final class Agglomeration {
    private static final int UNKNOWN = -1;

    private final double floor;
    private final RowGroup[] groups;
    private final List<Map<Integer, Double>> borders = new ArrayList<>();
    private final int[] partners;
    private final double[] least;

    /** The clusters that are left, each by its lowest code. */
    private int[] alive;

    /**
     * Two clusters that were joined, each by its lowest code.
     *
     * @param border the weight of the rows between them
     */
    record Merge(int kept, int gone, RowGroup keptRows, RowGroup goneRows, double border) {}

    private Agglomeration(UsedCodes codes) {
        floor = codes.floor();
        alive = IntStream.range(0, codes.size()).toArray();
        groups = Arrays.stream(alive).mapToObj(codes::rows).toArray(RowGroup[]::new);
        Arrays.stream(alive).forEach(k -> borders.add(new TreeMap<>(codes.borders(k))));
        partners = new int[codes.size()];
        least = new double[codes.size()];
        Arrays.fill(partners, UNKNOWN);
    }

    /** Every merge, in the order in which they were made. */
    static List<Merge> of(UsedCodes codes) {
        Agglomeration state = new Agglomeration(codes);
        List<Merge> merges = new ArrayList<>();
        while (state.alive.length > 1) {
            Cancellation.check();
            int a = state.cheapest();
            int b = state.partners[a];
            if (b == UNKNOWN) {
                state.findPartner(a);
            } else {
                merges.add(state.merge(Math.min(a, b), Math.max(a, b)));
            }
        }
        return merges;
    }

    private int cheapest() {
        int best = alive[0];
        for (int k : alive) {
            best = least[k] < least[best] ? k : best;
        }
        return best;
    }

    /** Finds a cluster's cheapest partner, and makes it the partner of any other for which it is now the cheapest. */
    private void findPartner(int a) {
        double[] between = new double[groups.length];
        borders.get(a).forEach((other, weight) -> between[other] = weight);
        partners[a] = UNKNOWN;
        for (int b : alive) {
            if (b != a) {
                double cost = cost(groups[a], groups[b], between[b], floor);
                if (partners[a] == UNKNOWN || cost < least[a]) {
                    least[a] = cost;
                    partners[a] = b;
                }
                if (cost < least[b]) {
                    least[b] = cost;
                    partners[b] = a;
                }
            }
        }
    }

    static double cost(RowGroup a, RowGroup b, double border, double floor) {
        double distance = 0;
        for (int c = 0; c < a.mean().length; c++) {
            double step = a.mean()[c] - b.mean()[c];
            distance += step * step / (a.variance()[c] + b.variance()[c] + 2 * floor);
        }
        double size = a.weight() * b.weight() / (a.weight() + b.weight());
        double between = border + 2;
        return distance * size / Math.sqrt(between * Math.sqrt(between));
    }

    private Merge merge(int kept, int gone) {
        Merge merge = new Merge(
                kept, gone, groups[kept], groups[gone], borders.get(kept).getOrDefault(gone, 0.0));
        groups[kept] = groups[kept].plus(groups[gone]);
        borders.get(gone).forEach((other, weight) -> {
            borders.get(other).remove(gone);
            if (other != kept) {
                borders.get(kept).merge(other, weight, Double::sum);
                borders.get(other).merge(kept, weight, Double::sum);
            }
        });
        alive = Dendrogram.without(alive, gone);
        for (int k : alive) {
            partners[k] = partners[k] == kept || partners[k] == gone ? UNKNOWN : partners[k];
        }
        findPartner(kept);
        return merge;
    }
}
