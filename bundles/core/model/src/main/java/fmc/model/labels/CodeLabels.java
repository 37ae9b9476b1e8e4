package fmc.model.labels;

import fmc.api.Matrix;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What is known about each reference vector besides its values.
 *
 * @param classes the labels seen in training, sorted; empty if there were none
 * @param labels per branch, a row for each reference vector: its class's index, and that class's share of its rows
 * @param clusters each reference vector's cluster; empty if there are none
 * @param names each cluster's name, which may be empty; none if no cluster has one
 */
public record CodeLabels(List<String> classes, List<Matrix> labels, int[] clusters, List<String> names) {
    public static final CodeLabels NONE = new CodeLabels(List.of(), List.of(), new int[0], List.of());

    public boolean hasLabels() {
        return !classes.isEmpty();
    }

    public boolean hasClusters() {
        return clusters.length > 0;
    }

    public boolean hasNames() {
        return !names.isEmpty();
    }

    /** What to call a cluster: its name, or else its number. The cluster −1 has neither. */
    public String name(int cluster) {
        return cluster < 0
                ? ""
                : hasNames() && !names.get(cluster).isEmpty() ? names.get(cluster) : Integer.toString(cluster);
    }

    /** The same for every cluster, if any has a name. */
    public List<String> allNames() {
        return IntStream.range(0, names.size()).mapToObj(this::name).toList();
    }

    public int clusterCount() {
        return Arrays.stream(clusters).max().orElse(-1) + 1;
    }

    public String label(int branch, int vector) {
        return classes.get((int) labels.get(branch).get(vector, 0));
    }

    public double purity(int branch, int vector) {
        return labels.get(branch).get(vector, 1);
    }

    /** A row's class, from the branch whose reference vector is purest; empty for a row with no code. */
    public String predict(int[][] assigned, int row) {
        int best = -1;
        for (int b = 0; b < assigned.length; b++) {
            if (assigned[b][row] >= 0
                    && (best < 0 || purity(b, assigned[b][row]) > purity(best, assigned[best][row]))) {
                best = b;
            }
        }
        return best < 0 ? "" : label(best, assigned[best][row]);
    }
}
