package fmc.compute.search.scores;

import fmc.api.data.Block;
import fmc.compute.search.common.BlockStates;
import fmc.compute.search.common.Float32Rows;
import fmc.compute.search.common.SearchCost;
import fmc.compute.search.common.SearchPlan;
import fmc.compute.search.provider.SearchMethod;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.Loop;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decides when the rows should keep a bound for every code, and holds the series of {@link CodeDrifts} while they do. */
final class ElkanPlanner {
    private static final int TRIED_ROWS = 16;

    /** The units between a typical row's winner and its median code. */
    private static final double TYPICAL_GAP = 90;

    /** Bounds are begun once they would have repaid that, counting the searches so far and this many more. */
    private static final int EXPECTED_SEARCHES = 4;

    /** Codes slow down, so the next epoch's steps are about this share of the last one's. */
    private static final double SLOWING = 0.7;

    private final Block probe;
    private final long rows;
    private final BlockStates states;
    private @Nullable CentredCodes last;
    private @Nullable CodeDrifts drifts;

    /** The work that bounds would have saved so far. */
    private double missed;

    ElkanPlanner(Block probe, long rows, BlockStates states) {
        this.probe = probe;
        this.rows = rows;
        this.states = states;
    }

    /**
     * @param rival the best plan without these bounds, which also finds second-best codes
     * @param dense gives bounds from every column, to renew with
     */
    SearchPlan plan(CentredCodes codes, SearchPlan rival, Supplier<ScoreBounds> dense) {
        CentredCodes before = last;
        CodeDrifts series = states.any(ElkanRanking.Kept.class) == null ? null : drifts;
        last = codes;
        drifts = null;
        double fixed = 200 + 0.4 * codes.padded + SearchCost.ofSingles(4, codes.width);
        if (before == null
                || before.size != codes.size
                || rival.work() < 1.3 * fixed
                || !states.hasRoomFor(rows * Integer.BYTES * (ElkanRanking.Kept.length(codes.size) + 2))) {
            return rival;
        }
        float[][] gaps = gaps(codes);
        double scale = series != null ? series.scale : TYPICAL_GAP / typical(gaps);
        if (!(scale > 1e-18 && scale < 1e18)) {
            return rival;
        }
        double[] steps = CodeDrifts.distances(before, codes);
        double due = 0;
        for (float[] row : gaps) {
            due += due(row, steps, scale) / TRIED_ROWS;
        }
        double work = fixed + due * (18 + codes.width / 14.0);
        double saving = rival.work() - work;
        missed = saving > 0 ? missed + saving : 0;
        double start = SearchCost.ofCompiling(Loop.KEPT_BOUNDS, rows)
                + SearchCost.ofIntegerRuns(codes.padded, codes.width)
                + 2.0 * codes.padded
                - rival.work();
        if (series != null
                ? work > 1.5 * rival.work()
                : saving < 0.05 * rival.work() || missed + EXPECTED_SEARCHES * saving < start) {
            return rival;
        }
        CodeDrifts now = series != null ? series.movedTo(codes) : new CodeDrifts(codes, scale);
        drifts = now;
        HalvedCodes halved = HalvedCodes.of(codes);
        ScoreBounds renewing = dense.get();
        return new SearchPlan(
                SearchMethod.byBlock(winners -> {
                    if (winners.both) {
                        new ScoreRanking(renewing, winners).all();
                    } else {
                        new ElkanRanking(now, halved, renewing, kept(winners.block), winners).all();
                    }
                }),
                Math.min(work, rival.work()));
    }

    /** For a few rows, how much farther each code is than the nearest, roughly. */
    private float[][] gaps(CentredCodes codes) {
        Float32Rows framed = Float32Rows.of(probe, codes.frame);
        int[] all = new int[codes.size + Arithmetic.BATCH];
        Arrays.setAll(all, k -> Math.min(k, codes.size));
        int[] row = new int[all.length];
        float[] dots = new float[all.length];
        float[][] gaps = new float[TRIED_ROWS][];
        for (int i = 0; i < TRIED_ROWS; i++) {
            Arrays.fill(row, i * probe.rows() / TRIED_ROWS);
            codes.arithmetic.dots(framed.values(), codes.rows, codes.width, row, all, codes.size + 1, dots);
            gaps[i] = gaps(codes, dots, framed.offsets()[row[0]] - 2.0 * dots[codes.size] + codes.centreSquare);
        }
        return gaps;
    }

    private static float[] gaps(CentredCodes codes, float[] dots, double fromCentre) {
        float[] gaps = new float[codes.size];
        float least = Float.POSITIVE_INFINITY;
        for (int k = 0; k < gaps.length; k++) {
            gaps[k] = (float) Math.sqrt(Math.abs(fromCentre + codes.biases[k] - 2.0 * dots[k]));
            least = gaps[k] < least ? gaps[k] : least;
        }
        for (int k = 0; k < gaps.length; k++) {
            gaps[k] -= least;
        }
        return gaps;
    }

    /** The median of a spread of the gaps. */
    private static double typical(float[][] gaps) {
        float[] some = new float[8 * TRIED_ROWS];
        for (int i = 0; i < some.length; i++) {
            some[i] = gaps[i % TRIED_ROWS][(int) ((long) i * gaps[0].length / some.length)];
        }
        Arrays.sort(some);
        return some[some.length / 2];
    }

    /** How many of a row's bounds run out in an epoch. Each lasts for its gap over its code's step. */
    private static double due(float[] gaps, double[] steps, double scale) {
        double due = 0;
        for (int k = 0; k < gaps.length; k++) {
            double units = gaps[k] * scale;
            double room = (units < Arithmetic.MOST_UNITS - ElkanRanking.MARGIN
                            ? units
                            : Arithmetic.MOST_UNITS - ElkanRanking.MARGIN)
                    - 2;
            double step = SLOWING * steps[k] * scale;
            due += step < room ? step / room : 1;
        }
        return Float.isNaN(gaps[0]) ? 0 : due;
    }

    private ElkanRanking.Kept kept(Block block) {
        return states.of(block, ElkanRanking.Kept.class, ElkanRanking.Kept::new);
    }
}
