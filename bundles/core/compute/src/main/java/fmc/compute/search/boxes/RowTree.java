package fmc.compute.search.boxes;

import fmc.api.data.Block;
import fmc.compute.search.common.BlockStates;
import fmc.compute.search.common.Float32Frame;
import fmc.compute.simd.Arithmetic;
import java.util.Arrays;
import java.util.List;

/**
 * The rows of many blocks in the order of a k-d tree, with a box around each node's. Node 1 is the root, and node n has the
 * children 2n and 2n + 1. Each is cut at the mean of the column in which a sample of its rows varies most.
 */
final class RowTree implements BlockStates.State {
    /** A leaf has about so many rows. */
    private static final int LEAF = 128;

    private static final int SAMPLE_STEP = 13;

    final int width;

    /** The number of leaves, which is also that of the first. */
    final int leaves;

    /** The rows in a frame, column by column and then their offsets. A tile may start at any row. */
    final float[] columns;

    final int stride;

    /** Each row's place among the blocks' rows. */
    final int[] places;

    /** Where each leaf's rows start. Those that float32 cannot rank come after the last leaf. */
    final int[] starts;

    /** Each node's least and greatest value in each column. */
    final float[] lows;

    final float[] highs;

    static long bytes(long rows, int width) {
        return rows * Float.BYTES * (width + 3);
    }

    /** Every block but the last is full. */
    RowTree(List<Block> blocks, Float32Frame frame) {
        width = blocks.get(0).width();
        int rows = blocks.stream().mapToInt(Block::rows).sum();
        leaves = Math.max(1, Integer.highestOneBit(rows * 3 / 2 / LEAF));
        float[] values = new float[rows * (width + 1)];
        for (int b = 0; b < blocks.size(); b++) {
            copy(blocks.get(b), frame, values, b * Block.ROWS);
        }
        int[] axes = new int[leaves];
        float[] cuts = new float[leaves];
        cut(values, axes, cuts);
        places = new int[rows];
        starts = new int[leaves + 2];
        int[] nodes = new int[rows];
        for (int from = 0; from < rows; from += Block.ROWS) {
            findLeaves(values, axes, cuts, nodes, from, Math.min(rows, from + Block.ROWS));
        }
        for (int leaf = 0; leaf <= leaves; leaf++) {
            starts[leaf + 1] += starts[leaf];
        }
        // The tail lets a tile run past the last row, and keeps the columns off the same lines of the cache.
        stride = rows + Arithmetic.RUN + 16;
        columns = new float[stride * (width + 1)];
        int[] next = starts.clone();
        for (int from = 0; from < rows; from += Block.ROWS) {
            order(values, nodes, next, from, Math.min(rows, from + Block.ROWS));
        }
        lows = new float[2 * leaves * width];
        highs = new float[lows.length];
        for (int node = 2 * leaves - 1; node > 0; node--) {
            measure(node);
        }
    }

    private void copy(Block block, Float32Frame frame, float[] values, int first) {
        for (int r = 0; r < block.rows(); r++) {
            int at = (first + r) * (width + 1);
            values[at + width] = frame.offset(frame.copy(block, r, values, at, 1));
        }
    }

    private void cut(float[] values, int[] axes, float[] cuts) {
        int[] nodes = new int[values.length / (width + 1) / SAMPLE_STEP];
        Arrays.fill(nodes, 1);
        double[] counts = new double[leaves];
        double[] sums = new double[leaves * width];
        double[] squares = new double[sums.length];
        for (int level = 1; level < leaves; level *= 2) {
            for (int from = 0; from < nodes.length; from += Block.ROWS) {
                addMoments(values, nodes, from, counts, sums, squares);
            }
            for (int node = level; node < 2 * level; node++) {
                double most = -1;
                for (int at = node * width; at < (node + 1) * width; at++) {
                    double scatter = squares[at] - sums[at] * sums[at] / counts[node];
                    if (scatter > most) {
                        most = scatter;
                        axes[node] = at - node * width;
                        cuts[node] = (float) (sums[at] / counts[node]);
                    }
                }
            }
            descend(values, SAMPLE_STEP, axes, cuts, nodes, 0, nodes.length);
        }
    }

    private void addMoments(float[] values, int[] nodes, int from, double[] counts, double[] sums, double[] squares) {
        for (int i = from; i < Math.min(nodes.length, from + Block.ROWS); i++) {
            int at = i * SAMPLE_STEP * (width + 1);
            if (!Float.isNaN(values[at + width])) {
                counts[nodes[i]]++;
                for (int c = 0; c < width; c++) {
                    sums[nodes[i] * width + c] += values[at + c];
                    squares[nodes[i] * width + c] += (double) values[at + c] * values[at + c];
                }
            }
        }
    }

    /** Takes some rows, which are a step apart, one level down. A sign bit stands in for a branch that could not be predicted. */
    private void descend(float[] values, int step, int[] axes, float[] cuts, int[] nodes, int from, int to) {
        for (int i = from; i < to; i++) {
            int node = nodes[i];
            nodes[i] = 2 * node
                    + (Float.floatToRawIntBits(cuts[node] - values[i * step * (width + 1) + axes[node]]) >>> 31);
        }
    }

    private void findLeaves(float[] values, int[] axes, float[] cuts, int[] nodes, int from, int to) {
        Arrays.fill(nodes, from, to, 1);
        for (int level = 1; level < leaves; level *= 2) {
            descend(values, 1, axes, cuts, nodes, from, to);
        }
        for (int r = from; r < to; r++) {
            nodes[r] = Float.isNaN(values[r * (width + 1) + width]) ? leaves : nodes[r] - leaves;
            starts[nodes[r] + 1]++;
        }
    }

    private void order(float[] values, int[] leafOfRow, int[] next, int from, int to) {
        for (int r = from; r < to; r++) {
            int place = next[leafOfRow[r]]++;
            places[place] = r;
            for (int c = 0; c <= width; c++) {
                columns[c * stride + place] = values[r * (width + 1) + c];
            }
        }
    }

    /** An empty node's box has its least above its greatest. */
    private void measure(int node) {
        for (int c = 0; c < width; c++) {
            float low = Float.POSITIVE_INFINITY;
            float high = Float.NEGATIVE_INFINITY;
            if (node < leaves) {
                low = Math.min(lows[2 * node * width + c], lows[(2 * node + 1) * width + c]);
                high = Math.max(highs[2 * node * width + c], highs[(2 * node + 1) * width + c]);
            } else {
                for (int at = c * stride + starts[node - leaves]; at < c * stride + starts[node - leaves + 1]; at++) {
                    low = Math.min(low, columns[at]);
                    high = Math.max(high, columns[at]);
                }
            }
            lows[node * width + c] = low;
            highs[node * width + c] = high;
        }
    }
}
