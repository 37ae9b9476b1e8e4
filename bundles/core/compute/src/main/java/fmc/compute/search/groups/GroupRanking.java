package fmc.compute.search.groups;

import fmc.api.data.Block;
import fmc.compute.search.common.Float32Rows;
import fmc.compute.search.common.Prefetch;
import fmc.compute.search.provider.Winners;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.RankingLoops;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Searches a block one group of codes at a time. Each group is scored against only the rows whose bounds do not rule it out. */
public final class GroupRanking extends KeyRanking {
    private static final int PANEL = Arithmetic.PANEL;

    /** Rows are scored this many at a time, so that their scores stay in the nearest cache. */
    private static final int CHUNK = 5 * PANEL;

    /** The room for one group's list of rows. */
    private static final int LIST = Block.ROWS + PANEL;

    private static final int[] EVERY_ROW = Groups.all(LIST);
    private static final ThreadLocal<Scratch> SCRATCH = ThreadLocal.withInitial(Scratch::new);

    /** The rows that had to be searched, their visits to groups, and the scores that those took. */
    public int active;

    long visits;
    public long scored;

    private final Float32Rows framed;
    private final Scratch scratch = SCRATCH.get();
    private final GroupBounds bounds;
    private final int places;
    private final int perRow;

    /** A thread's working arrays. */
    private static final class Scratch {
        final int[] active = new int[Block.ROWS];
        final int[] keys = new int[2 * CHUNK];
        final float[] offsets = new float[CHUNK];

        /** Each row's three least keys, in the high halves; the low halves are their groups. */
        final long[] first = new long[Block.ROWS];

        final long[] second = new long[Block.ROWS];
        final long[] third = new long[Block.ROWS];
        final float[] reaches = new float[Block.ROWS];
        final GroupBounds bounds = new GroupBounds();
        int[] lists = {};
        int[] words = {};
        float[] scores = {};

        int[] possible = {};
    }

    public GroupRanking(Groups groups, Arithmetic arithmetic, Winners found, @Nullable GroupBounds kept) {
        super(groups, arithmetic, found);
        framed = Float32Rows.of(block, groups.points.frame);
        boolean keeps = kept != null;
        bounds = kept != null ? kept : scratch.bounds;
        places = groups.pads.length;
        perRow = (places + 31) / 32;
        makeRoom();
        boolean known = keeps && bounds.holdFor(groups);
        if (known && !both) {
            listUnsure();
        } else {
            active = rows;
            System.arraycopy(EVERY_ROW, 0, scratch.active, 0, rows);
        }
        if (!known && groups.origin != null) {
            begin(groups.origin);
        } else if (known) {
            new Prefetch().of(framed.values(), 0, framed.values().length);
        }
        search();
        for (int from = 0; from < active; from += CHUNK) {
            settle(from, Math.min(active, from + CHUNK), keeps);
        }
        bounds.origin = groups.origin;
        bounds.age = groups.age;
        bounds.winners = winners;
    }

    private void makeRoom() {
        bounds.makeRoom(rows, places);
        if (scratch.lists.length < places * LIST) {
            scratch.lists = new int[places * LIST];
            scratch.words = new int[perRow * Block.ROWS];
        }
        if (scratch.possible.length < groups.points.all.length) {
            scratch.possible = new int[groups.points.all.length];
        }
        int scores = CHUNK * Math.max(-mask, (BoundingDiscs.AXES + 1) * places);
        if (scratch.scores.length < scores) {
            scratch.scores = new float[scores];
        }
    }

    /** A row keeps its winner unseen if no other code can have come as near (Hamerly, 2010). */
    private void listUnsure() {
        System.arraycopy(bounds.winners, 0, winners, 0, rows);
        for (int from = 0; from < rows; from += CHUNK) {
            int to = Math.min(rows, from + CHUNK);
            recallReaches(from, to);
            arithmetic.within(bounds.values, EVERY_ROW, from, to, scratch.reaches, groups.pads, scratch.words);
            listUnsure(from, to);
        }
    }

    private void recallReaches(int from, int to) {
        for (int r = from; r < to; r++) {
            scratch.reaches[r] =
                    (bounds.uppers[r] + groups.travelled[Math.max(0, winners[r])] * UP + groups.points.blur) * UP;
        }
    }

    /** Sign bits stand in for branches, which would often be mispredicted. */
    private void listUnsure(int from, int to) {
        int count = active;
        for (int r = from; r < to; r++) {
            int bits = scratch.reaches[r] < Float.POSITIVE_INFINITY ? scratch.words[r * perRow] : 1;
            for (int word = 1; word < perRow; word++) {
                bits |= scratch.words[r * perRow + word];
            }
            scratch.active[count] = r;
            count += (bits | -bits) >>> 31;
        }
        active = count;
    }

    /** Each row's likeliest group gives it a reach; then only the groups within reach are visited. */
    private void search() {
        int[] counts = new int[places];
        for (int from = 0; from < active; from += CHUNK) {
            listHomes(from, Math.min(active, from + CHUNK), counts);
        }
        visitAll(counts);
        for (int from = 0; from < active && places > 1; from += CHUNK) {
            int to = Math.min(active, from + CHUNK);
            findReaches(from, to);
            arithmetic.within(bounds.values, scratch.active, from, to, scratch.reaches, groups.pads, scratch.words);
            for (int word = 0; word < perRow; word++) {
                listOthers(from, to, word, counts);
            }
        }
        visitAll(counts);
    }

    private void visitAll(int[] counts) {
        for (int g = 0; g < groups.members.length; g++) {
            visit(g, counts[g]);
        }
        Arrays.fill(counts, 0);
    }

    private void begin(BoundingDiscs discs) {
        for (int from = 0; from < rows; from += CHUNK) {
            int to = Math.min(rows, from + CHUNK);
            System.arraycopy(EVERY_ROW, from, scratch.lists, 0, to - from);
            score(discs.runs, 0, to - from);
            arithmetic.bound(
                    scratch.scores,
                    framed.offsets(),
                    from,
                    to,
                    new RankingLoops.DiscSizes(discs.places, discs.sizes, discs.rounding),
                    bounds.values,
                    bounds.homes);
        }
    }

    /** The home of a row that float32 cannot rank is arbitrary, but must be a group. */
    private void listHomes(int from, int to, int[] counts) {
        for (int i = from; i < to; i++) {
            int r = scratch.active[i];
            int home = Math.min(bounds.homes[r], groups.members.length - 1);
            scratch.first[r] = Long.MAX_VALUE;
            scratch.second[r] = Long.MAX_VALUE;
            scratch.third[r] = Long.MAX_VALUE;
            scratch.lists[home * LIST + counts[home]++] = r;
        }
    }

    private void findReaches(int from, int to) {
        for (int i = from; i < to; i++) {
            scratch.reaches[scratch.active[i]] = reach(scratch.active[i]);
        }
    }

    /** A row with no reach is left to float64. */
    private void listOthers(int from, int to, int word, int[] counts) {
        int[] lists = scratch.lists;
        for (int i = from; i < to; i++) {
            int r = scratch.active[i];
            int home = (int) scratch.first[r] - 32 * word;
            int bits = scratch.words[r * perRow + word] & ~((((home >>> 5) - 1) >>> 31) << home);
            for (bits = Float.isNaN(scratch.reaches[r]) ? 0 : bits; bits != 0; bits &= bits - 1) {
                int group = 32 * word + Integer.numberOfTrailingZeros(bits);
                lists[group * LIST + counts[group]++] = r;
            }
        }
    }

    /** The distance within which the codes that are wanted must lie. */
    private float reach(int r) {
        return (float) Math.sqrt(
                        both
                                ? Math.max(atMost(r, scratch.first[r]), atMost(r, scratch.second[r]))
                                : atMost(r, scratch.first[r]))
                * UP;
    }

    /** The scores of a chunk of a list. Row 0 fills up the last panel. */
    private void score(float[] runs, int from, int length) {
        for (int i = length; i % PANEL != 0; i++) {
            scratch.lists[from + i] = 0;
        }
        int codes = runs.length / (block.width() + 1);
        for (int i = 0; i < length; i += PANEL) {
            arithmetic.score(
                    framed.values(),
                    block.width(),
                    scratch.lists,
                    from + i,
                    runs,
                    0,
                    codes,
                    scratch.scores,
                    i * codes,
                    codes);
        }
    }

    private void visit(int group, int count) {
        int size = groups.packed[group].slacks().length;
        visits += count;
        scored += (long) count * size;
        for (int from = group * LIST, end = from + count; from < end; from += CHUNK) {
            int length = Math.min(CHUNK, end - from);
            score(groups.packed[group].runs(), from, length);
            for (int i = 0; i < length; i++) {
                scratch.offsets[i] = framed.offsets()[scratch.lists[from + i]];
            }
            arithmetic.least(scratch.scores, scratch.offsets, length, size, mask, scratch.keys);
            if (both) {
                mergeThirds(from, length, size);
            }
            merge(group, from, length);
            record(group, from, length);
        }
    }

    private void merge(int group, int from, int length) {
        int[] keys = scratch.keys;
        long[] first = scratch.first;
        long[] second = scratch.second;
        for (int i = 0; i < length; i++) {
            int r = scratch.lists[from + i];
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
            int r = scratch.lists[from + i];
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
            least = Math.min(least, Float.floatToRawIntBits(scores[k] + scratch.offsets[i]));
        }
        return least;
    }

    private void record(int group, int from, int length) {
        for (int i = 0; i < length; i++) {
            bounds.record(scratch.lists[from + i] * places + group, atLeast(scratch.keys[2 * i]), groups.pads[group]);
        }
    }

    private float atMost(int r, long entry) {
        return atMost((int) (entry >> 32), groups.packed[(int) entry].slacks(), framed.offsets()[r]);
    }

    /** Padding, which only a row in doubt can have chosen, counts as the last code. */
    private int code(long entry) {
        int[] codes = groups.members[(int) entry];
        return codes[Math.min((int) (entry >> 32) & ~mask, codes.length - 1)];
    }

    private void settle(int from, int to, boolean keeps) {
        int doubts = settleFirsts(from, to) | (both ? settleSeconds(from, to) : 0);
        if (keeps) {
            remember(from, to, doubts);
        }
        for (; doubts != 0; doubts &= doubts - 1) {
            settleDoubt(scratch.active[from + Integer.numberOfTrailingZeros(doubts)]);
        }
    }

    /** Returns a bit for each row that is left in doubt, as any is that has NaN in a comparison. */
    private int settleFirsts(int from, int to) {
        int doubts = 0;
        for (int i = from; i < to; i++) {
            int r = scratch.active[i];
            winners[r] = code(scratch.first[r]);
            doubts |= atLeast((int) (scratch.second[r] >> 32)) > atMost(r, scratch.first[r]) ? 0 : 1 << (i - from);
        }
        return doubts;
    }

    private int settleSeconds(int from, int to) {
        int doubts = 0;
        for (int i = from; i < to; i++) {
            int r = scratch.active[i];
            runnersUp[r] = code(scratch.second[r]);
            doubts |= atLeast((int) (scratch.third[r] >> 32)) > atMost(r, scratch.second[r]) ? 0 : 1 << (i - from);
        }
        return doubts;
    }

    private void remember(int from, int to, int doubts) {
        for (int i = from; i < to; i++) {
            int r = scratch.active[i];
            int home = (int) scratch.first[r];
            bounds.homes[r] = home;
            if ((doubts >>> (i - from) & 1) == 0) {
                bounds.uppers[r] = (float) Math.sqrt(atMost(r, scratch.first[r])) * UP - groups.travelled[winners[r]];
                bounds.record(r * places + home, atLeast((int) (scratch.second[r] >> 32)), groups.pads[home]);
            } else {
                bounds.uppers[r] = Float.POSITIVE_INFINITY;
            }
        }
    }

    /** Only the groups that were visited can matter, unless the row has no reach. */
    private void settleDoubt(int r) {
        float reach = reach(r);
        if (places == 1 || Float.isNaN(reach) || Float.isNaN(scratch.reaches[r])) {
            found.amongAll(r);
            return;
        }
        int count = 0;
        for (int word = 0; word < perRow; word++) {
            for (int bits = scratch.words[r * perRow + word]; bits != 0; bits &= bits - 1) {
                int group = 32 * word + Integer.numberOfTrailingZeros(bits);
                float limit = reach + groups.pads[group];
                if (group < groups.members.length && bounds.values[r * places + group] <= limit * limit) {
                    System.arraycopy(groups.members[group], 0, scratch.possible, count, groups.members[group].length);
                    count += groups.members[group].length;
                }
            }
        }
        found.among(r, scratch.possible, count);
    }
}
