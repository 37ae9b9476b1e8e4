package fmc.clusterers;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Seeds;
import fmc.api.Stage;
import fmc.api.StageProvider;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

@Description(
        "Clusters many resamples of the codes by Ward's method, then joins the codes that most often fell together, by average linkage.")
public record Consensus(
        @Param(value = Partitioner.COUNT, otherwise = "null", min = 1) @Nullable
        Integer count,

        @Param(value = Partitioner.MOST, otherwise = "20", min = 2, max = 200)
        int most,

        @Param(value = Partitioner.WEIGHTED, otherwise = "true")
        boolean weighted,

        @Param(value = Partitioner.SMALLEST, otherwise = "0", min = 0, max = 1)
        double smallest,

        @Param(value = "How many resamples", otherwise = "100", min = 1, max = 10_000)
        int resamples,

        @Param(value = "The share of the codes in each", otherwise = "0.9", above = 0, max = 1)
        double share)
        implements Partitioner {
    record Resample(int[] codes, Dendrogram tree) {}

    @Override
    public int limit() {
        return 2500;
    }

    @Override
    public IntFunction<int[]> partitions(double[][] vectors, double[] weights, long seed) {
        List<Resample> drawn = draw(vectors, weights, seed);
        return number ->
                average(apart(drawn, vectors.length, number), weights.clone()).cut(number);
    }

    /** The resamples share one table of the distances between codes, so their trees take no time for each column. */
    List<Resample> draw(double[][] vectors, double[] weights, long seed) {
        double[][] all = Arrays.stream(vectors)
                .map(from -> Arrays.stream(vectors)
                        .mapToDouble(to -> Partitioner.squaredDistance(from, to))
                        .toArray())
                .toArray(double[][]::new);
        int size = (int) Math.ceil(share * vectors.length);
        double[][] distances = new double[size][size];
        List<Resample> drawn = new ArrayList<>();
        for (int r = 0; r < resamples; r++) {
            int[] codes = Seeds.stream(seed, "resample", r)
                    .ints(0, vectors.length)
                    .distinct()
                    .limit(size)
                    .sorted()
                    .toArray();
            for (int a = 0; a < size; a++) {
                double[] from = all[codes[a]];
                for (int b = 0; b < size; b++) {
                    distances[a][b] = from[codes[b]];
                }
            }
            drawn.add(new Resample(
                    codes,
                    Ward.treeOfDistances(
                            distances,
                            Arrays.stream(codes).mapToDouble(k -> weights[k]).toArray())));
        }
        return drawn;
    }

    /**
     * Of the resamples that hold both codes of a pair, the share that part them when cut into so many clusters. Each code
     * has a word for whether it is in each of 64 resamples, and then a word for each binary digit of its cluster there.
     */
    static double[][] apart(List<Resample> drawn, int size, int number) {
        int stride = 1 + Integer.SIZE - Integer.numberOfLeadingZeros(number - 1);
        long[][] bits = new long[size][(drawn.size() + Long.SIZE - 1) / Long.SIZE * stride];
        for (int r = 0; r < drawn.size(); r++) {
            int[] clusters = drawn.get(r).tree().cut(number);
            for (int i = 0; i < clusters.length; i++) {
                long digits = 2L * clusters[i] + 1;
                for (int word = 0; word < stride; word++) {
                    bits[drawn.get(r).codes()[i]][r / Long.SIZE * stride + word] |=
                            (digits >> word & 1) << r % Long.SIZE;
                }
            }
        }
        double[][] apart = new double[size][size];
        for (int a = 0; a < size; a++) {
            for (int b = 0; b < size; b++) {
                apart[a][b] = shareApart(bits[a], bits[b], stride);
            }
        }
        return apart;
    }

    private static double shareApart(long[] a, long[] b, int stride) {
        int met = 0;
        int together = 0;
        for (int at = 0; at < a.length; at += stride) {
            long same = a[at] & b[at];
            met += Long.bitCount(same);
            for (int word = at + 1; word < at + stride; word++) {
                same &= ~(a[word] ^ b[word]);
            }
            together += Long.bitCount(same);
        }
        return met == 0 ? 1 : 1 - (double) together / met;
    }

    private static Dendrogram average(double[][] apart, double[] mass) {
        return new Dendrogram(mass.length, new Dendrogram.Linkage() {
            @Override
            public double between(int a, int b) {
                return apart[a][b];
            }

            @Override
            public void merge(int a, int b, int[] others) {
                mass[a] += mass[b];
                for (int other : others) {
                    apart[a][other] += (apart[b][other] - apart[a][other]) * mass[b] / mass[a];
                    apart[other][a] = apart[a][other];
                }
            }
        });
    }

    @Component
    @Stage(kind = Kind.CLUSTERER, type = "consensus")
    public static final class Provider implements StageProvider {}
}
