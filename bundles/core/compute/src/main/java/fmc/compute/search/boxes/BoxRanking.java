package fmc.compute.search.boxes;

import fmc.api.data.Block;
import fmc.compute.search.common.PackedCodes;
import fmc.compute.search.groups.Groups;
import fmc.compute.search.provider.Winners;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.RankingLoops;
import java.util.Arrays;
import java.util.List;

/**
 * Searches many blocks by going down their {@link RowTree}. At each box it drops the codes that the one nearest the middle beats at
 * every corner (Kanungo and others, 2002). A leaf's rows are then ranked against the few codes that remain.
 */
final class BoxRanking {
    private static final int TILE = Arithmetic.RUN;
    private static final int BATCH = Arithmetic.BATCH;

    /** The tests of a code against a box, and the scores of a row against a code, for the planner. */
    long tests;

    long scored;

    private final RowTree tree;
    private final BoxCodes codes;
    private final Arithmetic arithmetic;
    private final Winners[] blocks;
    private final int[][] firsts;
    private final int width;

    /** The codes that remain, for each box on the way down. */
    private int[] lists;

    private final double[] middle = new double[BoxCodes.COLUMNS];
    private final double[] halves = new double[BoxCodes.COLUMNS];
    private final double[] costs;
    private float[] batches = {};
    private final int[] keys = new int[3 * TILE];
    private final int[] doubts = new int[TILE + 1];

    BoxRanking(RowTree tree, BoxCodes codes, Arithmetic arithmetic, List<Winners> blocks) {
        this.tree = tree;
        this.codes = codes;
        this.arithmetic = arithmetic;
        this.blocks = blocks.toArray(new Winners[0]);
        firsts = new int[this.blocks.length][];
        for (int b = 0; b < firsts.length; b++) {
            firsts[b] = this.blocks[b].first;
        }
        width = tree.width;
        int size = codes.codes().all.length;
        lists = Groups.all(size);
        costs = new double[size];
        descend(1, 0, size);
        for (int i = tree.starts[tree.leaves]; i < tree.places.length; i++) {
            this.blocks[tree.places[i] / Block.ROWS].amongAll(tree.places[i] % Block.ROWS);
        }
    }

    /** Testing at every other level is the least work. */
    private void descend(int node, int from, int to) {
        if (tree.lows[node * width] > tree.highs[node * width]) {
            return;
        }
        int end = filter(node, from, to);
        if (node >= tree.leaves) {
            rank(tree.starts[node - tree.leaves], tree.starts[node - tree.leaves + 1], to, end - to);
            return;
        }
        int children = 2 * node >= tree.leaves ? 2 : 4;
        for (int child = children * node; child < children * (node + 1); child++) {
            descend(child, to, end);
        }
    }

    /** Lists, after a stretch of the lists, those of its codes that may win in a box. Returns the end of that. */
    private int filter(int node, int from, int to) {
        tests += to - from;
        lists = lists.length >= 2 * to - from ? lists : Arrays.copyOf(lists, 2 * to);
        double reach = 0;
        for (int c = 0; c < width; c++) {
            double low = tree.lows[node * width + c];
            double high = tree.highs[node * width + c];
            middle[c] = (low + high) / 2;
            // The rows were rounded to float32 before they were boxed.
            halves[c] = (high - low) / 2 + 0x1p-23 * (Math.abs(low) + Math.abs(high)) + 1e-37;
            reach += halves[c] * halves[c] + middle[c] * middle[c];
        }
        int nearest = from + measure(from, to);
        double blur = codes.codes().blur;
        // This is far more than float64 loses, here or in the costs that must be agreed with.
        double least = costs[nearest - from] * (1 + 1e-12) + 1e-12 * reach + 4 * blur * blur + 1e-300;
        return keep(from, to, lists[nearest] * BoxCodes.POINT, least);
    }

    /** Each listed code's cost at the middle of the box, and the place of one that is the least but for its last bits. A loop over so few columns would take longer than they do. */
    private int measure(int from, int to) {
        double[] points = codes.points();
        long least = Long.MAX_VALUE;
        for (int i = 0; i < to - from; i++) {
            int at = lists[from + i] * BoxCodes.POINT;
            double x = points[at] - middle[0];
            double y = points[at + 1] - middle[1];
            double z = points[at + 2] - middle[2];
            double w = points[at + 3] - middle[3];
            double cost = x * x + y * y + (z * z + w * w) + points[at + 4] * points[at + 4];
            costs[i] = cost;
            long key = (Double.doubleToRawLongBits(cost) & -1L << 31) | i;
            least += (key - least) & (key - least) >> 63;
        }
        return (int) (least & Integer.MAX_VALUE);
    }

    /** Across the box, the difference between two codes' costs changes by at most 2 Σ h_c |m_c − m′_c|. */
    private int keep(int from, int to, int nearest, double least) {
        double[] points = codes.points();
        int end = to;
        for (int i = from; i < to; i++) {
            int at = lists[i] * BoxCodes.POINT;
            double swing = halves[0] * Math.abs(points[at] - points[nearest])
                    + halves[1] * Math.abs(points[at + 1] - points[nearest + 1])
                    + halves[2] * Math.abs(points[at + 2] - points[nearest + 2])
                    + halves[3] * Math.abs(points[at + 3] - points[nearest + 3]);
            lists[end] = lists[i];
            end += (int) (Double.doubleToRawLongBits(costs[i - from] * (1 - 1e-12) - least - 2 * swing) >>> 63);
        }
        return end;
    }

    /** Ranks a stretch of the rows against so many codes from a place in the lists. */
    private void rank(int from, int to, int list, int count) {
        if (count == 1) {
            give(from, to, lists[list]);
            return;
        }
        int padded = (count + BATCH - 1) & -BATCH;
        float slack = lay(list, count, padded);
        for (int at = from; at < to; at += TILE) {
            scored += (long) padded * TILE;
            arithmetic.rankTile(tree.columns, at, tree.stride, width, batches, padded, keys);
            int doubted = settle(at, Math.min(TILE, to - at), list, count, slack);
            for (int i = 0; i < doubted; i++) {
                blocks[doubts[i] / Block.ROWS].among(
                        doubts[i] % Block.ROWS, Arrays.copyOfRange(lists, list, list + count), count);
            }
        }
    }

    private void give(int from, int to, int code) {
        for (int i = from; i < to; i++) {
            firsts[tree.places[i] / Block.ROWS][tree.places[i] % Block.ROWS] = code;
        }
    }

    /** Lays the codes out in batches, and returns the greatest of their slacks. */
    private float lay(int list, int count, int padded) {
        int length = width + 1;
        batches = batches.length >= padded * length ? batches : new float[2 * padded * length];
        float slack = 0;
        for (int i = 0; i < padded; i++) {
            int code = lists[list + Math.min(i, count - 1)];
            int at = (i & -BATCH) * length + (i & (BATCH - 1));
            for (int c = 0; c < length; c++) {
                batches[at + c * BATCH] = codes.factors()[code * length + c];
            }
            batches[at + width * BATCH] = i < count ? batches[at + width * BATCH] : PackedCodes.EMPTY;
            slack = Math.max(slack, codes.codes().slacks[code]);
        }
        return slack;
    }

    /** Gives each of a tile's rows its least key's code, and lists those whose second key is within the slack of it. */
    private int settle(int at, int rows, int list, int count, float slack) {
        int mask = RankingLoops.mask((count + BATCH - 1) & -BATCH);
        float coarseness = (1 + 0x1p-23f * -mask) * (1 + 0x1p-19f);
        float rounding = (float) (2.2 * codes.codes().frame.rounding);
        int offsets = width * tree.stride + at;
        int doubted = 0;
        for (int i = 0; i < rows; i++) {
            int place = tree.places[at + i];
            firsts[place / Block.ROWS][place % Block.ROWS] = lists[list + (keys[i] & ~mask)];
            float most = Float.intBitsToFloat(Math.max(0, keys[i] & mask)) * coarseness
                    + (1.01f * slack + rounding * tree.columns[offsets + i]);
            if ((keys[TILE + i] & mask) <= Float.floatToRawIntBits(most)) {
                doubts[doubted++] = place;
            }
        }
        return doubted;
    }
}
