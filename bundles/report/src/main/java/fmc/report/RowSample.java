package fmc.report;

import fmc.api.data.Dataset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/**
 * Rows that stand for a data set: all that have a weight and no gaps or, if there are too many, a draw by weight.
 *
 * @param drawn whether they were drawn, and so count alike
 */
record RowSample(List<double[]> rows, double[] weights, boolean drawn) {
    static RowSample of(Dataset data, int most) {
        boolean drawn = data.rows() > most;
        long[] chosen =
                drawn ? draw(data, most) : LongStream.range(0, data.rows()).toArray();
        List<double[]> rows = new ArrayList<>();
        double[] weights = new double[chosen.length];
        for (long index : chosen) {
            double[] row = data.row(index);
            if (data.weight(index) > 0 && !Double.isNaN(row[0]) && !Double.isNaN(row[row.length - 1])) {
                weights[rows.size()] = drawn ? 1 : data.weight(index);
                rows.add(row);
            }
        }
        return new RowSample(rows, Arrays.copyOf(weights, rows.size()), drawn);
    }

    /** One row from each of so many equal stretches of the total weight. */
    private static long[] draw(Dataset data, int count) {
        SplittableRandom random = new SplittableRandom(count);
        long[] chosen = new long[count];
        if (data.blocks().get(0).weights() == null) {
            Arrays.setAll(chosen, i -> random.nextLong(i * data.rows() / count, (i + 1) * data.rows() / count));
            return chosen;
        }
        double stretch = 0;
        for (long row = 0; row < data.rows(); row++) {
            stretch += data.weight(row) / count;
        }
        long row = 0;
        double passed = data.weight(0);
        for (int i = 0; i < count; i++) {
            double target = (i + random.nextDouble()) * stretch;
            while (passed <= target && row < data.rows() - 1) {
                passed += data.weight(++row);
            }
            chosen[i] = row;
        }
        return chosen;
    }

    /** The share of the weight between each edge and the next, for rows of one column. The last edge is included. */
    double[] shares(double[] edges) {
        double total = Arrays.stream(weights).sum();
        double[] shares = new double[edges.length - 1];
        for (int r = 0; r < weights.length; r++) {
            int found = Arrays.binarySearch(edges, rows.get(r)[0]);
            int bin = found < 0 ? -found - 2 : Math.min(found, shares.length - 1);
            if (bin >= 0 && bin < shares.length) {
                shares[bin] += weights[r] / total;
            }
        }
        return shares;
    }
}
