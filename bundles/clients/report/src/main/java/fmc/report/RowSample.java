package fmc.report;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.MemoKey;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Rows that stand for a data set: all that have a weight and no gaps or, if there are too many, a draw by weight.
 *
 * @param drawn whether they were drawn, and so count alike
 */
record RowSample(List<double[]> rows, double[] weights, boolean drawn) {
    private record Key(int most) implements MemoKey<RowSample> {}

    /** It is drawn once, since every frame of a live run shows it. */
    static RowSample of(Dataset data, int most) {
        return data.memo(new Key(most), () -> take(data, most));
    }

    private static RowSample take(Dataset data, int most) {
        boolean drawn = data.rows() > most;
        long[] chosen =
                drawn ? draw(data, most) : LongStream.range(0, data.rows()).toArray();
        List<Weighted> kept =
                data.<Weighted>pick(chosen, block -> r -> new Weighted(block.row(r), block.weight(r))).stream()
                        .filter(row -> row.weight > 0
                                && !Double.isNaN(row.values[0])
                                && !Double.isNaN(row.values[row.values.length - 1]))
                        .toList();
        return new RowSample(
                kept.stream().map(Weighted::values).toList(),
                kept.stream().mapToDouble(row -> drawn ? 1 : row.weight).toArray(),
                drawn);
    }

    private record Weighted(double[] values, double weight) {}

    /** One row from each of so many equal stretches of the total weight. */
    private static long[] draw(Dataset data, int count) {
        SplittableRandom random = new SplittableRandom(count);
        long[] chosen = new long[count];
        if (data.blocks().get(0).weights() == null) {
            Arrays.setAll(chosen, i -> random.nextLong(i * data.rows() / count, (i + 1) * data.rows() / count));
            return chosen;
        }
        List<Double> totals = data.map(block ->
                IntStream.range(0, block.rows()).mapToDouble(block::weight).sum());
        double[] before = new double[totals.size() + 1];
        for (int b = 0; b < totals.size(); b++) {
            before[b + 1] = before[b] + totals.get(b);
        }
        double[] targets = new double[count];
        Arrays.setAll(targets, i -> (i + random.nextDouble()) * before[totals.size()] / count);
        return data.map(block -> hits(block, targets, before[block.index()], before[block.index() + 1])).stream()
                .flatMapToLong(Arrays::stream)
                .toArray();
    }

    /** For each target that falls within a block's range of cumulative weight, the row that it falls on. */
    private static long[] hits(Block block, double[] targets, double from, double to) {
        LongStream.Builder hits = LongStream.builder();
        int found = Arrays.binarySearch(targets, from);
        int row = 0;
        double passed = from + block.weight(0);
        for (int i = found < 0 ? -found - 1 : found; i < targets.length && targets[i] < to; i++) {
            while (passed <= targets[i] && row < block.rows() - 1) {
                passed += block.weight(++row);
            }
            hits.add(block.first() + row);
        }
        return hits.build().toArray();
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
