package fmc.metrics;

import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.data.Dataset;
import fmc.api.train.FoldedChain;
import fmc.api.train.Metric;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/**
 * Fits the magnification exponent α in code density ∝ data density^α, in one dimension. Around the i-th reference
 * vector in order, codes have the density 2 / (w_{i+1} − w_{i−1}), and the data has its weight in that span.
 */
@Description(
        "For one column: densityExponent, the slope of log code density against log data density over the middle half of the codes.")
public record DensityExponent() implements Metric {
    private static final int FEWEST = 8;

    @Override
    public void check(FoldedChain chain, Dataset data) {
        if (data.width() != 1 || OneBranch.codebook(chain, data).rows() < FEWEST) {
            throw new InputException(
                    "a density exponent needs one column and at least " + FEWEST + " reference vectors; leave it out");
        }
    }

    @Override
    public Map<String, Double> measure(FoldedChain chain, Dataset data, long seed) {
        double[] vectors = Arrays.stream(OneBranch.codebook(chain, data).values())
                .sorted()
                .distinct()
                .toArray();
        if (vectors.length < FEWEST) {
            return Map.of();
        }
        double[] between = data.sum(vectors.length + 1, (sums, block) -> {
            for (int r = 0; r < block.rows(); r++) {
                int found = Arrays.binarySearch(vectors, block.get(r, 0));
                sums[found < 0 ? -found - 1 : found] += block.weight(r);
            }
        });
        int from = vectors.length / 4;
        int count = vectors.length - 2 * from;
        double[] codes = new double[count];
        double[] rows = new double[count];
        for (int i = 0; i < count; i++) {
            double span = vectors[from + i + 1] - vectors[from + i - 1];
            codes[i] = -Math.log(span);
            rows[i] = Math.log((between[from + i] + between[from + i + 1]) / span);
        }
        double slope = covariance(rows, codes) / covariance(rows, rows);
        return Double.isFinite(slope) ? Map.of("densityExponent", slope) : Map.of();
    }

    private static double covariance(double[] a, double[] b) {
        double mean = Arrays.stream(a).average().orElseThrow();
        return IntStream.range(0, a.length)
                .mapToDouble(i -> (a[i] - mean) * b[i])
                .sum();
    }

    @Component
    @Stage(kind = Kind.METRIC, type = "density-exponent")
    public static final class Provider implements StageProvider {}
}
