package fmc.gpu;

import fmc.api.data.Block;
import fmc.compute.search.provider.ScoreTable;
import fmc.compute.search.provider.Winners;
import fmc.gpu.opencl.Device;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The best codes of a segment's rows, as the kernels of {@code search.cl} rank them, and the rows for which those are in doubt. */
final class Ranking implements AutoCloseable {
    /** The work-items of a work-group, the rows or codes that it takes at a time, and the columns. These are also in the kernels. */
    static final int GROUP = 256;

    private static final int TILE = 128;
    private static final int STEP = 16;

    /** The words for a row's candidates: their number, and then as many as fit. */
    private static final int LIST = 64;

    /** Candidates are listed for so many rows at a time. */
    private static final int MOST_LISTED = 1 << 14;

    /** The most multiplications in one launch, since a card that also drives a screen is reset if a kernel takes seconds. */
    private static final double MOST_WORK = 0x1p35;

    /** Each row's best code, and then each row's second best if that was asked for. */
    final Device.Buffer codes;

    private final SharedDevice shared;
    private final Device device;
    private final DeviceRows.Segment segment;
    private final ScoreTable table;
    private final Device.Buffer codebook;

    /** Their number, and then for each its row and the bits of the highest score that a wanted code can have. */
    private final Device.Buffer doubts;

    private final Deque<Runnable> releases = new ArrayDeque<>();

    Ranking(SharedDevice shared, DeviceRows.Segment segment, ScoreTable table, boolean both) {
        this.shared = shared;
        device = shared.device;
        this.segment = segment;
        this.table = table;
        try {
            BufferCache.Entry entry = shared.codebooks.take(
                    table, 0, (long) padded(table.size(), TILE) * (padded(table.width(), STEP) + 2));
            releases.push(entry::close);
            codebook = entry.filled(this::upload);
            codes = allocate((both ? 2L : 1L) * segment.rows());
            doubts = allocate(1 + 2L * segment.rows());
            doubts.clear(1);
            inLaunches(
                    segment.rows(),
                    from -> device.run(
                            both ? "rankTwo" : "rankOne",
                            groups(from, segment.rows()),
                            GROUP,
                            segment.buffer(),
                            segment.rows(),
                            segment.width(),
                            codebook,
                            table.size(),
                            from,
                            table.rowShare(),
                            table.rowFloor(),
                            codes,
                            doubts));
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    private Device.Buffer allocate(long words) {
        Device.Buffer buffer = device.allocate(words);
        releases.push(buffer::close);
        return buffer;
    }

    private static int padded(int count, int multiple) {
        return (count + multiple - 1) / multiple * multiple;
    }

    /** The biases, the gaps, and then the weights column by column. A code that only fills a tile has an infinite bias. */
    private void upload(Device.Buffer buffer) {
        int stride = padded(table.size(), TILE);
        float[] biases = Arrays.copyOf(table.biases(), stride);
        Arrays.fill(biases, table.size(), stride, Float.POSITIVE_INFINITY);
        buffer.write(0, biases);
        buffer.write(stride, Arrays.copyOf(table.gaps(), stride));
        for (int from = 0; from < table.width(); from += STEP) {
            buffer.write((from + 2L) * stride, columns(from, stride));
        }
    }

    private float[] columns(int from, int stride) {
        float[] turned = new float[STEP * stride];
        int count = Math.min(STEP, table.width() - from);
        for (int k = 0; k < table.size(); k++) {
            for (int c = 0; c < count; c++) {
                turned[c * stride + k] = table.weights()[k * table.width() + from + c];
            }
        }
        return turned;
    }

    private int rowsInLaunch() {
        double groups = MOST_WORK / TILE / table.weights().length;
        return TILE * (int) Math.min(1 << 20, Math.max(groups, 2.0 * device.info.computeUnits()));
    }

    private void inLaunches(int rows, IntConsumer launch) {
        for (int from = 0; from < rows; from += rowsInLaunch()) {
            launch.accept(from);
        }
    }

    private int groups(int from, int rows) {
        return padded(Math.min(rows - from, rowsInLaunch()), TILE) / TILE;
    }

    /**
     * Has the rows in doubt decided in float64, and returns each with its code.
     *
     * @param blocks gives the winners of a block of the segment, on any thread
     */
    int[] settle(IntFunction<Winners> blocks) {
        int[] pairs = sortedDoubts();
        for (int from = 0; from < pairs.length; from += 2 * MOST_LISTED) {
            int[] some = Arrays.copyOfRange(pairs, from, Math.min(pairs.length, from + 2 * MOST_LISTED));
            int count = some.length / 2;
            boolean anyRanked =
                    IntStream.range(0, count).anyMatch(i -> !Float.isNaN(Float.intBitsToFloat(some[2 * i + 1])));
            int[] lists = anyRanked ? candidates(some) : new int[count * LIST];
            int[] starts = IntStream.rangeClosed(0, count)
                    .filter(i -> i == 0 || i == count || some[2 * i] / Block.ROWS != some[2 * i - 2] / Block.ROWS)
                    .toArray();
            shared.onAllThreads(
                    starts.length - 1,
                    b -> settle(blocks.apply(some[2 * starts[b]] / Block.ROWS), some, lists, starts[b], starts[b + 1]));
            System.arraycopy(some, 0, pairs, from, some.length);
        }
        return pairs;
    }

    /** Decides a stretch of the pairs, which lie in one block, and puts each row's code in place of its limit. */
    private static void settle(Winners winners, int[] pairs, int[] lists, int from, int to) {
        int[] candidates = new int[LIST];
        for (int i = from; i < to; i++) {
            int row = pairs[2 * i] % Block.ROWS;
            int count = lists[i * LIST];
            // No score is under the limit of a row that float32 cannot rank.
            if (count == 0 || count >= LIST) {
                winners.amongAll(row);
            } else {
                System.arraycopy(lists, i * LIST + 1, candidates, 0, count);
                winners.among(row, candidates, count);
            }
            pairs[2 * i + 1] = winners.first[row];
        }
    }

    private int[] sortedDoubts() {
        int count = doubts.read(0, 1)[0];
        int[] pairs = count == 0 ? new int[0] : doubts.read(1, 2 * count);
        long[] keys = new long[count];
        Arrays.setAll(keys, i -> (long) pairs[2 * i] << Integer.SIZE | Integer.toUnsignedLong(pairs[2 * i + 1]));
        Arrays.sort(keys);
        Arrays.setAll(pairs, i -> (int) (i % 2 == 0 ? keys[i / 2] >> Integer.SIZE : keys[i / 2]));
        return pairs;
    }

    /** Scores some rows again, and lists the codes that are within each one's limit. */
    private int[] candidates(int[] pairs) {
        int count = pairs.length / 2;
        try (Device.Buffer asked = device.allocate(pairs.length);
                Device.Buffer lists = device.allocate((long) count * LIST)) {
            asked.write(0, pairs);
            lists.clear((long) count * LIST);
            inLaunches(
                    count,
                    from -> device.run(
                            "listCandidates",
                            groups(from, count),
                            GROUP,
                            segment.buffer(),
                            count,
                            segment.width(),
                            codebook,
                            table.size(),
                            from,
                            asked,
                            lists));
            return lists.read(0, count * LIST);
        }
    }

    /** Writes settled codes into {@link #codes}. */
    void correct(int[] pairs) {
        if (pairs.length > 0) {
            Device.Buffer settled = allocate(pairs.length);
            settled.write(0, pairs);
            device.run("correct", padded(pairs.length / 2, GROUP) / GROUP, GROUP, settled, pairs.length / 2, codes);
        }
    }

    @Override
    public void close() {
        while (!releases.isEmpty()) {
            releases.pop().run();
        }
    }
}
