package fmc.compute;

import fmc.api.data.Block;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One block's search with the codes in the lanes, a group at a time, each against only the rows that it may win. */
final class GroupRanking extends Ranking {
    private static final int BATCH = Arithmetic.BATCH;

    /** Rows are scored this many at a time, so that their scores stay in the nearest cache. */
    private static final int CHUNK = 32;

    private static final ThreadLocal<Scratch> SCRATCH = ThreadLocal.withInitial(Scratch::new);

    private final Framed framed;
    private final Scratch scratch = SCRATCH.get();
    private final Bounds bounds;

    /** A thread's working arrays. */
    private static final class Scratch {
        final int[] list = new int[Block.ROWS + BATCH];
        final int[] keys = new int[2 * CHUNK];

        /** Each row's three least keys, in the high halves; the low halves are their groups. */
        final long[] first = new long[Block.ROWS];

        final long[] second = new long[Block.ROWS];
        final long[] third = new long[Block.ROWS];
        final float[] reach = new float[Block.ROWS];
        final int[] sorted = new int[Block.ROWS];
        final Bounds bounds = new Bounds();
        float[] scores = {};

        @SuppressWarnings("UnusedVariable") // Storing it keeps the compiler from dropping the reads.
        int fetched;
    }

    /** The numbers of {@link Groups}, by group and then by row, and the group to try first for each row. */
    private static final class Bounds {
        @Nullable
        Object lineage;

        long age;

        float[] values = {};
        int[] homes = {};
    }

    GroupRanking(Search search, Block block, boolean both) {
        super(search, block, both);
        framed = Framed.of(block, search.frame);
        bounds = search.keepsBounds ? block.cached(Bounds.class, Bounds.class, Bounds::new) : scratch.bounds;
        Arrays.fill(scratch.first, Long.MAX_VALUE);
        Arrays.fill(scratch.second, Long.MAX_VALUE);
        Arrays.fill(scratch.third, Long.MAX_VALUE);
        Packed centres = search.groups.origin();
        if (centres == null) {
            visit(0, listAll());
        } else {
            prune(centres);
        }
        settleAll();
    }

    private void settleAll() {
        for (int r = 0; r < rows; r++) {
            settle(r);
        }
    }

    /** Each row's likeliest group gives it a reach; then only the groups within reach are visited. */
    private void prune(Packed centres) {
        int count = search.packed.length;
        if (!search.keepsBounds || bounds.lineage != search.groups.lineage() || bounds.age > search.groups.age()) {
            begin(centres, count);
        }
        bounds.age = search.groups.age();
        fetch();
        int[] ends = sortByHome(count);
        for (int g = 0, from = 0; g < count; from = ends[g++]) {
            System.arraycopy(scratch.sorted, from, scratch.list, 0, ends[g] - from);
            visit(g, ends[g] - from);
        }
        findReaches();
        for (int g = 0; g < count; g++) {
            visit(g, listWithinReach(g));
        }
    }

    /** Visits jump from row to row, and would wait on memory for each; one read in order brings them all in. */
    private void fetch() {
        float[] values = framed.values();
        int bits = 0;
        for (int i = 0; i < values.length; i += 16) {
            bits ^= Float.floatToRawIntBits(values[i]);
        }
        scratch.fetched = bits;
    }

    private void begin(Packed centres, int count) {
        if (bounds.values.length < count * rows || bounds.homes.length < rows) {
            bounds.values = new float[count * rows];
            bounds.homes = new int[rows];
        }
        listAll();
        for (int from = 0; from < rows; from += CHUNK) {
            int length = Math.min(CHUNK, rows - from);
            rank(centres, from, length);
            keepCentres(from, length, count, centres.slacks().length);
        }
        bounds.lineage = search.groups.lineage();
    }

    private void keepCentres(int from, int length, int count, int stride) {
        float[] values = bounds.values;
        float[] scores = scratch.scores;
        for (int i = 0; i < length; i++) {
            bounds.homes[from + i] = Math.min(count - 1, scratch.keys[2 * i] & ~mask);
        }
        for (int g = 0; g < count; g++) {
            for (int i = 0; i < length; i++) {
                values[g * rows + from + i] = scores[i * stride + g];
            }
        }
    }

    /** A counting sort; returns where each group's rows end. */
    private int[] sortByHome(int count) {
        int[] homes = bounds.homes;
        int[] ends = new int[count + 1];
        for (int r = 0; r < rows; r++) {
            ends[homes[r] + 1]++;
        }
        for (int g = 1; g < count; g++) {
            ends[g] += ends[g - 1];
        }
        for (int r = 0; r < rows; r++) {
            scratch.sorted[ends[homes[r]]++] = r;
        }
        return ends;
    }

    private void findReaches() {
        for (int r = 0; r < rows; r++) {
            scratch.reach[r] = reach(r);
        }
    }

    private int listAll() {
        for (int r = 0; r < rows; r++) {
            scratch.list[r] = r;
        }
        return rows;
    }

    /** Sign bits stand in for branches, which would be mispredicted half the time. */
    private int listWithinReach(int group) {
        int[] list = scratch.list;
        int[] homes = bounds.homes;
        float[] reach = scratch.reach;
        float[] values = bounds.values;
        float pad = pad(group);
        int count = 0;
        for (int r = 0; r < rows; r++) {
            float limit = reach[r] + pad;
            list[count] = r;
            count += (~Float.floatToRawIntBits(limit * limit - values[group * rows + r]) & -(homes[r] ^ group)) >>> 31;
        }
        return count;
    }

    private float pad(int group) {
        return (float) search.groups.pads()[group] * UP;
    }

    /** The distance within which the codes that are wanted must lie. */
    private float reach(int r) {
        return (float) Math.sqrt(
                        both
                                ? Math.max(atMost(r, scratch.first[r]), atMost(r, scratch.second[r]))
                                : atMost(r, scratch.first[r]))
                * UP;
    }

    /** Scores and keys for a chunk of the list. Row 0 fills up the last batch. */
    private void rank(Packed codes, int from, int length) {
        int size = codes.slacks().length;
        if (scratch.scores.length < CHUNK * size) {
            scratch.scores = new float[CHUNK * size];
        }
        for (int i = length; i % BATCH != 0; i++) {
            scratch.list[from + i] = 0;
        }
        for (int i = 0; i < length; i += BATCH) {
            search.arithmetic.score(
                    framed.values(),
                    framed.offsets(),
                    block.width(),
                    scratch.list,
                    from + i,
                    codes.runs(),
                    scratch.scores,
                    i);
        }
        search.arithmetic.least(scratch.scores, length, size, mask, scratch.keys);
    }

    private void visit(int group, int count) {
        for (int from = 0; from < count; from += CHUNK) {
            int length = Math.min(CHUNK, count - from);
            rank(search.packed[group], from, length);
            if (both) {
                mergeThirds(from, length, search.packed[group].slacks().length);
            }
            merge(group, from, length);
            if (search.keepsBounds) {
                record(group, from, length);
            }
        }
    }

    private void merge(int group, int from, int length) {
        int[] keys = scratch.keys;
        long[] first = scratch.first;
        long[] second = scratch.second;
        for (int i = 0; i < length; i++) {
            int r = scratch.list[from + i];
            long one = ((long) keys[2 * i] << 32) | group;
            long two = ((long) keys[2 * i + 1] << 32) | group;
            long lower = min(first[r], one);
            second[r] = min(min(second[r], two), first[r] ^ one ^ lower);
            first[r] = lower;
        }
    }

    private static long min(long a, long b) {
        return a < b ? a : b;
    }

    /** The third least of two sorted triples. The group's own third is looked for only where it could matter. */
    private void mergeThirds(int from, int length, int size) {
        for (int i = 0; i < length; i++) {
            int r = scratch.list[from + i];
            long one = (long) scratch.keys[2 * i] << 32;
            long two = (long) scratch.keys[2 * i + 1] << 32;
            long third = min(scratch.third[r], min(Math.max(scratch.second[r], one), Math.max(scratch.first[r], two)));
            if (two < third) {
                third = min(third, (long) thirdKey(i, size) << 32);
            }
            scratch.third[r] = third;
        }
    }

    private int thirdKey(int i, int size) {
        float[] scores = scratch.scores;
        scores[i * size + (scratch.keys[2 * i] & ~mask)] = Float.MAX_VALUE;
        scores[i * size + (scratch.keys[2 * i + 1] & ~mask)] = Float.MAX_VALUE;
        int least = Integer.MAX_VALUE;
        for (int k = i * size; k < (i + 1) * size; k++) {
            least = Math.min(least, Float.floatToRawIntBits(scores[k]));
        }
        return least;
    }

    private void record(int group, int from, int length) {
        float pad = (float) search.groups.pads()[group] * DOWN;
        for (int i = 0; i < length; i++) {
            float bound = (float) Math.sqrt(atLeast(scratch.keys[2 * i])) + pad;
            bounds.values[group * rows + scratch.list[from + i]] = bound < 0x1p60f ? bound * bound * DOWN : 0;
        }
    }

    private float atMost(int r, long entry) {
        return atMost((int) (entry >> 32), search.packed[(int) entry].slacks(), framed.offsets()[r]);
    }

    private int code(long entry) {
        return search.groups.members()[(int) entry][(int) (entry >> 32) & ~mask];
    }

    /** Every comparison with NaN is false, which sends such a row to float64. */
    private void settle(int r) {
        long first = scratch.first[r];
        long second = scratch.second[r];
        if (atLeast((int) (second >> 32)) > atMost(r, first)
                && (!both || atLeast((int) (scratch.third[r] >> 32)) > atMost(r, second))) {
            winners[r] = code(first);
            if (both) {
                runnersUp[r] = code(second);
            }
        } else {
            float reach = reach(r);
            scan(
                    r,
                    g -> search.packed.length == 1
                            || !((reach + pad(g)) * (reach + pad(g)) < bounds.values[g * rows + r]));
        }
        if (search.keepsBounds) {
            bounds.homes[r] = (int) first;
        }
    }
}
