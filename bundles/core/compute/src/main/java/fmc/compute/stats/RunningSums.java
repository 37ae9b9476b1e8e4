package fmc.compute.stats;

import fmc.api.Matrix;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Residence;
import fmc.compute.simd.Arithmetic;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Each code's sum of rows, kept up to date by moving only the rows that changed code. For that to give the same bits as
 * summing afresh, in any order and on any threads, no sum may round. So each value is first rounded to a multiple of its
 * column's quantum q, where 2⁵¹ q bounds the sum of the column's sizes. Float64 adds such multiples exactly.
 *
 * <p>The total error then follows from the sums, with no pass: Σ‖x − m‖² = Σ‖x − μ‖² − Σ_k (m_k − μ)·(2 S_k − n_k (m_k + μ)).
 * Whether these sums are used depends only on the rows and the codebook, so a seed still gives one model.
 */
public final class RunningSums {
    /** Smaller data is summed afresh in no time. */
    private static final long FEWEST_VALUES = 1 << 20;

    /** A quantum may be at most this share of its column's typical value: less than float32 resolves. */
    private static final double FINEST = 0x1p-24;

    private static final int SAMPLED = 15;

    /** Moving a row takes two updates, so past this share of changes it is quicker to start again. */
    private static final double MOST_CHANGED = 0.5;

    private static final int CHUNK = 16;
    private static final int[] EVERY_ROW = IntStream.range(0, Block.ROWS).toArray();

    private final Dataset data;
    private final ColumnStatistics columns;

    /** 1.5 · 2⁵² q for each column. Adding it and taking it off again rounds a value to a multiple of q. */
    private final double[] shifts;

    /** Each block's last winners; empty if there is no room for them. */
    private final int[][] last;

    /** A thread keeps to its own changes for a whole pass, so that they stay in its core's cache. */
    private final Map<Thread, Changes> inUse = new ConcurrentHashMap<>();

    private final Queue<Changes> idle = new ConcurrentLinkedQueue<>();
    private Changes total;
    private boolean settled;

    /** The sum and the weight of the rows that each code has. */
    public record Totals(Matrix sums, double[] masses) {}

    /** Sums and counts by code, or one thread's changes to them. */
    private final class Changes {
        final double[] sums;
        final double[] counts;
        final int[] moved = new int[Block.ROWS];

        Changes(int codes) {
            sums = new double[codes * data.width()];
            counts = new double[codes];
        }
    }

    private RunningSums(Dataset data, ColumnStatistics columns, double[] shifts, boolean remembers) {
        this.data = data;
        this.columns = columns;
        this.shifts = shifts;
        total = new Changes(0);
        last = new int[remembers ? Block.count(data.rows()) : 0][];
    }

    /**
     * Empty unless the rows are many, dense, within this process's reach, complete and unweighted, and their quanta fine enough.
     *
     * @param remembers whether there is room for a winner for each row
     */
    public static Optional<RunningSums> of(Dataset data, boolean remembers) {
        if (data.isSparse()
                || data.rows() * data.width() < FEWEST_VALUES
                || data.store().residence() == Residence.CLUSTER) {
            return Optional.empty();
        }
        WeightsAndGaps coverage = WeightsAndGaps.of(data);
        if (coverage.gaps() || coverage.weighted()) {
            return Optional.empty();
        }
        ColumnStatistics columns = ColumnStatistics.of(data);
        double[] shifts = new double[data.width()];
        for (int c = 0; c < shifts.length; c++) {
            // Σ|x| is at most n times the root mean square.
            double sizes =
                    (double) data.rows() * Math.sqrt(columns.variance()[c] + columns.mean()[c] * columns.mean()[c]);
            double quantum = Math.scalb(1.0, Math.getExponent(1.01 * sizes) + 1 - 51);
            boolean zero = columns.min()[c] == 0 && columns.max()[c] == 0;
            if (!zero && !(sizes > 1e-100 && sizes < 1e100 && quantum <= FINEST * typical(data, columns, c))) {
                return Optional.empty();
            }
            shifts[c] = zero ? 0 : 0x1.8p52 * quantum;
        }
        return Optional.of(new RunningSums(data, columns, shifts, remembers));
    }

    /** The median size of a few values that are not zero, which a wild one cannot inflate. */
    private static double typical(Dataset data, ColumnStatistics columns, int column) {
        Block first = data.store().get(0);
        double[] sizes = new double[SAMPLED];
        int count = 0;
        for (int i = 0; i < SAMPLED; i++) {
            sizes[count] = Math.abs(first.get(i * first.rows() / SAMPLED, column));
            count += sizes[count] > 0 ? 1 : 0;
        }
        Arrays.sort(sizes, 0, count);
        return count > 0 ? sizes[count / 2] : Math.sqrt(columns.variance()[column]);
    }

    /** Each column's quantum, as a power of 2. */
    public int[] exponents() {
        return Arrays.stream(shifts)
                .mapToInt(shift -> Math.getExponent(shift) - 52)
                .toArray();
    }

    /** Each code's sum and count of the rows that it wins. */
    public synchronized Totals under(Function<Block, int[]> winners, int codes, Arithmetic arithmetic) {
        boolean afresh = !settled || total.counts.length != codes;
        if (afresh) {
            total = new Changes(codes);
            idle.removeIf(changes -> changes.counts.length != codes);
        }
        // A failure half way leaves nothing to build on.
        settled = false;
        long[] changed = {0};
        try {
            data.<Integer>inOrder(
                    block -> move(block, winners.apply(block), afresh, codes, arithmetic),
                    count -> changed[0] += count);
        } finally {
            for (Changes changes : inUse.values()) {
                collect(changes, arithmetic);
                idle.add(changes);
            }
            inUse.clear();
        }
        settled = last.length > 0 && (double) changed[0] < MOST_CHANGED * (double) data.rows();
        return new Totals(
                new Matrix(codes, data.width(), settled ? total.sums.clone() : total.sums), total.counts.clone());
    }

    private void collect(Changes changes, Arithmetic arithmetic) {
        arithmetic.addScaled(1, changes.sums, 0, total.sums, 0, total.sums.length);
        arithmetic.addScaled(1, changes.counts, 0, total.counts, 0, total.counts.length);
        Arrays.fill(changes.sums, 0);
        Arrays.fill(changes.counts, 0);
    }

    /** Returns how many of a block's rows changed code. */
    private int move(Block block, int[] now, boolean afresh, int codes, Arithmetic arithmetic) {
        Changes own = inUse.get(Thread.currentThread());
        if (own == null) {
            own = idle.poll();
            own = own != null ? own : new Changes(codes);
            inUse.put(Thread.currentThread(), own);
        }
        int[] before = last.length > 0 ? last[block.index()] : null;
        int changed = before == null ? now.length : listChanged(before, now, own.moved);
        int count = afresh ? now.length : changed;
        if (afresh) {
            System.arraycopy(EVERY_ROW, 0, own.moved, 0, count);
        }
        for (int from = 0; from < count; from += CHUNK) {
            int to = Math.min(count, from + CHUNK);
            add(block, own, from, to, now, 1, arithmetic);
            if (!afresh && before != null) {
                add(block, own, from, to, before, -1, arithmetic);
            }
        }
        // Keeping the search's own array would have the collector move every epoch's among the long-lived objects.
        if (before != null) {
            System.arraycopy(now, 0, before, 0, now.length);
        } else if (last.length > 0) {
            last[block.index()] = now.clone();
        }
        return changed;
    }

    private static int listChanged(int[] before, int[] now, int[] moved) {
        int count = 0;
        for (int r = 0; r < now.length; r++) {
            moved[count] = r;
            int difference = before[r] ^ now[r];
            count += (difference | -difference) >>> 31;
        }
        return count;
    }

    private void add(Block block, Changes own, int from, int to, int[] codes, double sign, Arithmetic arithmetic) {
        // This also checks each code, which the vector loop does not.
        for (int i = from; i < to; i++) {
            own.counts[codes[own.moved[i]]] += sign;
        }
        arithmetic.addRounded(block, own.moved, from, to, codes, sign, shifts, own.sums);
    }

    /**
     * The total squared error, if each reference vector stands for these rows. Empty if that error is so small beside the
     * values that their rounding, or the subtraction that gives it, would show in it.
     */
    public OptionalDouble error(Totals received, Matrix vectors) {
        double scatter = (double) data.rows() * columns.totalVariance();
        double error = scatter;
        for (int k = 0; k < vectors.rows(); k++) {
            error -= received.masses[k] > 0
                    ? explained(received.sums.values(), received.masses[k], vectors.values(), k)
                    : 0;
        }
        double quanta = 0;
        for (double shift : shifts) {
            quanta += shift * shift * 0x1p-104;
        }
        return error > 1e-4 * scatter && error > 1e12 * quanta * (double) data.rows()
                ? OptionalDouble.of(error)
                : OptionalDouble.empty();
    }

    private double explained(double[] sums, double mass, double[] vectors, int code) {
        double[] mean = columns.mean();
        double sum = 0;
        for (int c = 0, at = code * mean.length; c < mean.length; c++, at++) {
            double offset = vectors[at] - mean[c];
            sum += offset * (2 * (sums[at] - mass * mean[c]) - mass * offset);
        }
        return sum;
    }
}
