package fmc.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import fmc.api.Matrix;
import fmc.api.Seeds;
import fmc.api.data.BlockFunction;
import fmc.api.data.Dataset;
import fmc.contracts.charts.ChartInput;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** For every pair of columns, each cluster's two-dimensional histogram in the transformed space. No row is kept. */
final class DensityViews {
    /** The rows that are drawn, in equal numbers from each cluster, so that a rare one shows as well as a common one. */
    private static final int SAMPLED = 120_000;

    /** With more clusters, all the rows count as one. */
    private static final int MOST_CLUSTERS = 100;

    /** The finest grid is taken whose histograms fit in so many bytes. */
    private static final int MOST_BYTES = 3_000_000;

    private static final int[] SIDES = {64, 44, 32, 24, 16, 8};

    /** The share of a cluster's rows, at either end of a column, that is put in the outermost bins. */
    private static final double CLIPPED = 0.002;

    /** A cell's byte is 255 for all of a cluster's weight, and falls by this much with each halving. */
    private static final int STEPS_PER_HALVING = 12;

    /**
     * Rows of one cluster.
     *
     * @param columns the values, by column and then by row
     * @param shares the part of the cluster's weight that each row stands for
     */
    private record ClusterSample(float[][] columns, float[] shares) {}

    private record DrawnRow(int group, double share, double[] values) {}

    private DensityViews() {}

    /** {@code width} is how many of the columns can be chosen. */
    static void add(
            ChartInput input, Dataset rows, ChartInput.GroupStatistics statistics, int width, JsonObject views) {
        int count = Arrays.stream(input.clusters()).max().orElse(0) + 1;
        double[] weights = new double[count > MOST_CLUSTERS ? 1 : count];
        double[] byCode = statistics.weights(0);
        for (int k = 0; k < byCode.length; k++) {
            weights[weights.length == 1 ? 0 : input.clusters()[k]] += byCode[k];
        }
        List<ClusterSample> samples = sample(rows, statistics.groupsOf(0), weights, width);
        double[][] ranges =
                IntStream.range(0, width).mapToObj(c -> range(samples, c)).toArray(double[][]::new);
        for (int side : SIDES) {
            // A grid that is finer than the rows can fill would show them one by one.
            byte[] cells =
                    side > Math.max(16, Math.sqrt((double) rows.rows())) ? null : histograms(samples, ranges, side);
            if (cells != null) {
                JsonObject densities = axes(input, ranges, side);
                densities.add("weights", ChartJson.rounded(weights));
                densities.addProperty("stepsPerHalving", STEPS_PER_HALVING);
                densities.addProperty("cells", Base64.getEncoder().encodeToString(cells));
                views.add("densities", densities);
                return;
            }
        }
    }

    /** A row whose share of its cluster is below a threshold is drawn in proportion, and then stands for that threshold. */
    private static List<ClusterSample> sample(
            Dataset rows, BlockFunction<int[]> groupsOf, double[] weights, int width) {
        double threshold = (double) weights.length / SAMPLED;
        List<List<DrawnRow>> drawn = Stream.<List<DrawnRow>>generate(ArrayList::new)
                .limit(weights.length)
                .toList();
        rows.inOrder(
                block -> {
                    int[] groups = weights.length == 1 ? new int[block.rows()] : groupsOf.apply(block);
                    SplittableRandom random = Seeds.stream(0, "densities", block.index());
                    List<DrawnRow> own = new ArrayList<>();
                    for (int r = 0; r < groups.length; r++) {
                        double share = groups[r] < 0 ? 0 : block.weight(r) / weights[groups[r]];
                        if (random.nextDouble() * threshold < share) {
                            own.add(new DrawnRow(
                                    groups[r], Math.max(share, threshold), Arrays.copyOf(block.row(r), width)));
                        }
                    }
                    return own;
                },
                some -> some.forEach(row -> drawn.get(row.group()).add(row)));
        return drawn.stream().map(group -> byColumn(group, width)).toList();
    }

    private static ClusterSample byColumn(List<DrawnRow> rows, int width) {
        ClusterSample sample = new ClusterSample(new float[width][rows.size()], new float[rows.size()]);
        for (int r = 0; r < rows.size(); r++) {
            sample.shares[r] = (float) rows.get(r).share();
            for (int c = 0; c < width; c++) {
                sample.columns[c][r] = (float) rows.get(r).values()[c];
            }
        }
        return sample;
    }

    /** The least and greatest values of a column's axis, with a margin. */
    private static double[] range(List<ClusterSample> samples, int column) {
        DoubleSummaryStatistics ends = new DoubleSummaryStatistics();
        for (ClusterSample sample : samples) {
            float[] all = sample.columns[column];
            double[] sorted = Arrays.stream(ChartJson.evenlySpaced(all.length, 1000))
                    .mapToDouble(r -> all[r])
                    .filter(Double::isFinite)
                    .sorted()
                    .toArray();
            int tail = (int) (CLIPPED * sorted.length);
            if (sorted.length > 0) {
                ends.accept(sorted[tail]);
                ends.accept(sorted[sorted.length - 1 - tail]);
            }
        }
        if (ends.getCount() == 0) {
            return new double[] {0, 1};
        }
        double margin = ends.getMax() > ends.getMin() ? 0.04 * (ends.getMax() - ends.getMin()) : 1;
        return new double[] {ends.getMin() - margin, ends.getMax() + margin};
    }

    /** Pair by pair, and then cluster by cluster; null if they would take too much room. */
    private static byte @Nullable [] histograms(List<ClusterSample> samples, double[][] ranges, int side) {
        List<int[][]> bins = samples.stream()
                .map(sample -> IntStream.range(0, ranges.length)
                        .mapToObj(c -> bins(sample.columns[c], ranges[c], side))
                        .toArray(int[][]::new))
                .toList();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        float[] cells = new float[side * side];
        byte[] packed = new byte[2 * cells.length];
        for (int a = 0; a < ranges.length; a++) {
            for (int b = a + 1; b < ranges.length; b++) {
                for (int g = 0; g < samples.size(); g++) {
                    count(bins.get(g)[a], bins.get(g)[b], samples.get(g).shares, side, cells);
                    out.write(packed, 0, pack(cells, packed));
                }
            }
            if (out.size() > MOST_BYTES) {
                return null;
            }
        }
        return out.toByteArray();
    }

    /** Each value's bin; −1 for a gap. */
    private static int[] bins(float[] values, double[] range, int side) {
        int[] bins = new int[values.length];
        for (int r = 0; r < bins.length; r++) {
            double at = (values[r] - range[0]) / (range[1] - range[0]) * side;
            bins[r] = Double.isNaN(at) ? -1 : Math.max(0, Math.min(side - 1, (int) at));
        }
        return bins;
    }

    private static void count(int[] first, int[] second, float[] shares, int side, float[] cells) {
        Arrays.fill(cells, 0);
        for (int r = 0; r < shares.length; r++) {
            if (first[r] >= 0 && second[r] >= 0) {
                cells[first[r] * side + second[r]] += shares[r];
            }
        }
    }

    /** A byte for each cell that has rows. A run of up to 255 empty cells is a 0, and then its length. Gives the bytes' number. */
    private static int pack(float[] cells, byte[] into) {
        int size = 0;
        for (int at = 0; at < cells.length; ) {
            int start = at;
            while (at < cells.length && cells[at] == 0 && at - start < 255) {
                at++;
            }
            if (at > start) {
                into[size++] = 0;
                into[size++] = (byte) (at - start);
            } else {
                long level = 255 + Math.round(STEPS_PER_HALVING / Math.log(2) * Math.log(cells[at++]));
                into[size++] = (byte) Math.max(1, Math.min(255, level));
            }
        }
        return size;
    }

    /** The columns, and their bins' edges: in the data's units, if the transforms keep the columns apart. */
    private static JsonObject axes(ChartInput input, double[][] ranges, int side) {
        Matrix edges = new Matrix(side + 1, input.columns().size());
        for (int c = 0; c < ranges.length; c++) {
            for (int e = 0; e <= side; e++) {
                edges.set(e, c, ranges[c][0] + (ranges[c][1] - ranges[c][0]) * e / side);
            }
        }
        boolean inDataUnits =
                input.inDataUnits() && input.codebooks().get(0).columns().equals(input.columns());
        double[][] byColumn = (inDataUnits ? input.toDataUnits().apply(edges) : edges)
                .transpose()
                .toRows();
        JsonArray all = new JsonArray();
        Arrays.stream(byColumn, 0, ranges.length).map(ChartJson::rounded).forEach(all::add);
        JsonObject densities = new JsonObject();
        densities.add("columns", ChartJson.texts(input.titled(input.columns().subList(0, ranges.length))));
        densities.addProperty("inDataUnits", inDataUnits);
        densities.add("edges", all);
        return densities;
    }
}
