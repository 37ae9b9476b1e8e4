package fmc.clusterers;

import fmc.api.Cancellation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A hierarchy of clusters, built by following chains of nearest neighbours, in time that grows with the square of its
 * size.
 */
final class Dendrogram {
    private final int size;
    private final List<Merge> merges = new ArrayList<>();

    /** The cost of joining clusters. No merge may bring a cluster nearer to a third than both of its parts were. */
    interface Linkage {
        double between(int a, int b);

        /** Makes a stand for both. Only its costs to the clusters that are left, {@code others}, will be asked for. */
        void merge(int a, int b, int[] others);
    }

    private record Merge(int kept, int gone, double cost) {}

    Dendrogram(int size, Linkage linkage) {
        this.size = size;
        int[] alive = IntStream.range(0, size).toArray();
        int[] chain = new int[size];
        int length = 0;
        while (merges.size() < size - 1) {
            Cancellation.check();
            if (length == 0) {
                // A merge keeps the lower index, so 0 is never gone.
                chain[length++] = 0;
            }
            int tip = chain[length - 1];
            int previous = length > 1 ? chain[length - 2] : -1;
            int nearest = previous;
            double least = previous < 0 ? Double.POSITIVE_INFINITY : linkage.between(tip, previous);
            for (int other : alive) {
                if (other != tip) {
                    double cost = linkage.between(tip, other);
                    if (cost < least || nearest < 0) {
                        least = cost;
                        nearest = other;
                    }
                }
            }
            if (nearest == previous) {
                Merge merge = new Merge(Math.min(tip, previous), Math.max(tip, previous), least);
                merges.add(merge);
                alive = without(alive, merge.gone());
                linkage.merge(merge.kept(), merge.gone(), alive);
                length -= 2;
            } else {
                length = extend(chain, length, nearest);
            }
        }
        merges.sort(Comparator.comparingDouble(Merge::cost));
    }

    /** A sorted array less one of its values. */
    static int[] without(int[] sorted, int value) {
        int at = Arrays.binarySearch(sorted, value);
        int[] rest = Arrays.copyOf(sorted, sorted.length - 1);
        System.arraycopy(sorted, at + 1, rest, at, rest.length - at);
        return rest;
    }

    /** Rounding can lead a chain back to one of its own links; it then goes on from there. */
    private static int extend(int[] chain, int length, int next) {
        for (int at = 0; at < length; at++) {
            if (chain[at] == next) {
                return at + 1;
            }
        }
        chain[length] = next;
        return length + 1;
    }

    /** The clusters that are left when all but the dearest merges are made. */
    int[] cut(int count) {
        int[] roots = IntStream.range(0, size).toArray();
        merges.subList(0, Math.max(0, size - count)).forEach(merge -> roots[merge.gone()] = merge.kept());
        for (int k = 0; k < size; k++) {
            roots[k] = roots[roots[k]];
        }
        return Partitioner.inOrder(roots);
    }
}
