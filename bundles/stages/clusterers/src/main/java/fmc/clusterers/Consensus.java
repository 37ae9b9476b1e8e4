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
    private record Resample(int[] codes, Dendrogram tree) {}

    @Override
    public int limit() {
        return 2500;
    }

    @Override
    public IntFunction<int[]> partitions(double[][] vectors, double[] weights, long seed) {
        List<Resample> drawn = new ArrayList<>();
        for (int r = 0; r < resamples; r++) {
            int[] codes = Seeds.stream(seed, "resample", r)
                    .ints(0, vectors.length)
                    .distinct()
                    .limit((long) Math.ceil(share * vectors.length))
                    .sorted()
                    .toArray();
            drawn.add(new Resample(
                    codes,
                    Ward.tree(
                            Arrays.stream(codes).mapToObj(k -> vectors[k]).toArray(double[][]::new),
                            Arrays.stream(codes).mapToDouble(k -> weights[k]).toArray())));
        }
        double[][] met = together(drawn, vectors.length, 1);
        return number -> {
            double[][] apart = together(drawn, vectors.length, number);
            for (int a = 0; a < apart.length; a++) {
                for (int b = 0; b < apart.length; b++) {
                    apart[a][b] = met[a][b] == 0 ? 1 : 1 - apart[a][b] / met[a][b];
                }
            }
            return average(apart, weights.clone()).cut(number);
        };
    }

    /** In how many resamples each pair shares one of so many clusters. */
    private static double[][] together(List<Resample> drawn, int size, int number) {
        double[][] together = new double[size][size];
        for (Resample resample : drawn) {
            int[] clusters = resample.tree().cut(number);
            int[] codes = resample.codes();
            for (int a = 0; a < codes.length; a++) {
                for (int b = 0; b < codes.length; b++) {
                    together[codes[a]][codes[b]] += clusters[a] == clusters[b] ? 1 : 0;
                }
            }
        }
        return together;
    }

    private static Dendrogram average(double[][] apart, double[] mass) {
        return new Dendrogram(mass.length, new Dendrogram.Linkage() {
            @Override
            public double between(int a, int b) {
                return apart[a][b];
            }

            @Override
            public void merge(int a, int b) {
                mass[a] += mass[b];
                for (int other = 0; other < mass.length; other++) {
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
