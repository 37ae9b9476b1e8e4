package fmc.clusterers;

import fmc.api.Matrix;
import fmc.api.codes.CodeStatistics;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Stands in for the means, variances and borders of a model that did not measure them. A code's rows are taken to
 * deviate by half the distance to the nearest code, and to border on the few nearest, by the inverse fourth power of
 * their distance.
 */
final class EstimatedSpread {
    private static final int NEIGHBOURS = 6;

    /** About the share of a code's weight that lies between it and others, when that is measured. */
    private static final double BETWEEN = 0.4;

    private EstimatedSpread() {}

    static CodeStatistics of(Matrix codebook, CodeStatistics sizes) {
        double[][] vectors = codebook.toRows();
        double[] weights = sizes.weights();
        int[] used =
                IntStream.range(0, vectors.length).filter(k -> weights[k] > 0).toArray();
        Matrix variances = new Matrix(codebook.rows(), codebook.columns());
        Map<Long, Double> borders = new TreeMap<>();
        double[] distances = new double[vectors.length];
        for (int k : used) {
            Arrays.setAll(distances, other -> Partitioner.squaredDistance(vectors[k], vectors[other]));
            int[] nearest = nearest(
                    Arrays.stream(used).filter(other -> distances[other] > 0).toArray(), distances);
            double[] pulls = Arrays.stream(nearest)
                    .mapToDouble(other -> Math.pow(distances[nearest[0]] / distances[other], 2))
                    .toArray();
            double total = Arrays.stream(pulls).sum();
            for (int i = 0; i < nearest.length; i++) {
                long pair = (long) Math.min(k, nearest[i]) * vectors.length + Math.max(k, nearest[i]);
                borders.merge(pair, BETWEEN * weights[k] * pulls[i] / total, Double::sum);
            }
            double[] variance = new double[codebook.columns()];
            Arrays.fill(variance, nearest.length == 0 ? 0 : distances[nearest[0]] / 4 / variance.length);
            variances.setRow(k, variance);
        }
        Matrix listed = new Matrix(borders.size(), 3);
        int row = 0;
        for (Map.Entry<Long, Double> border : borders.entrySet()) {
            long first = border.getKey() / vectors.length;
            long second = border.getKey() % vectors.length;
            listed.setRow(row++, new double[] {(double) first, (double) second, border.getValue()});
        }
        return new CodeStatistics(sizes.counts(), weights, codebook, variances, listed);
    }

    /** The nearest few of some codes, in order. It picks them one by one, which is quicker than sorting them all. */
    private static int[] nearest(int[] codes, double[] distances) {
        int count = Math.min(NEIGHBOURS, codes.length);
        for (int i = 0; i < count; i++) {
            for (int j = i + 1; j < codes.length; j++) {
                if (distances[codes[j]] < distances[codes[i]]) {
                    int nearer = codes[j];
                    codes[j] = codes[i];
                    codes[i] = nearer;
                }
            }
        }
        return Arrays.copyOf(codes, count);
    }
}
