package fmc.compute.search;

import fmc.api.data.Block;
import fmc.compute.simd.Arithmetic;
import fmc.compute.stats.BiasedCodebook;
import fmc.contracts.memory.MemoryBudget;
import org.jspecify.annotations.Nullable;

/**
 * Chooses each epoch's way of searching, by trying them on a few rows: the last groups with the numbers that rows have
 * kept, new groups, or no skipping at all. Work is in processor cycles per row, roughly.
 */
final class Planner {
    private static final int PROBES = 96;

    /** Rows may keep this many numbers, however narrow they are. */
    private static final long FREE_BOUNDS =
            Math.min(1 << 25, MemoryBudget.current().smallBoundsBytes() / Float.BYTES);

    /** Wider rows are not copied into tiles, which would gain little. */
    private static final int MOST_TILED = 48;

    /** A visit to a group, beyond its products, and a row's upkeep in a search that skips, and that if it is not searched. */
    private static final double VISIT = 40;

    private static final double ROW = 45;
    private static final double TEST = 12;

    /**
     * @param tiled whether the rows go in the lanes
     * @param keeps whether blocks keep their rows' numbers for the next epoch
     */
    record Plan(Groups groups, boolean tiled, boolean keeps) {}

    private final Block probe;
    private @Nullable Plan last;

    /** What the last plan's groups took when they were new. */
    private double freshWork;

    private Planner(Block sample) {
        int width = sample.width();
        double[] values = new double[PROBES * width];
        for (int i = 0; i < PROBES; i++) {
            System.arraycopy(sample.row(i * sample.rows() / PROBES), 0, values, i * width, width);
        }
        probe = Block.of(0, PROBES, width, values);
    }

    static Plan plan(BiasedCodebook targets, Block sample, long rows, Arithmetic arithmetic) {
        Points points = new Points(targets, Frame.of(sample));
        int width = targets.width();
        boolean tiled = targets.size() <= Arithmetic.TILE_CODES && width <= MOST_TILED;
        double whole = products(targets.size(), width) + (tiled ? 1.5 * width : VISIT);
        if (rows >= 2 * Block.ROWS && TEST + ROW + 1.3 * (VISIT + products(Arithmetic.RUN, width)) < whole) {
            Plan skipping =
                    sample.memo(Planner.class, () -> new Planner(sample)).skipping(points, rows, whole, arithmetic);
            if (skipping != null) {
                return skipping;
            }
        }
        return new Plan(Groups.single(points, tiled ? Arithmetic.BATCH : Arithmetic.RUN), tiled, false);
    }

    private static double products(long codes, int width) {
        return (double) codes * (width + 6) / 28;
    }

    /** Null if skipping would take more work than this. */
    private synchronized @Nullable Plan skipping(Points points, long rows, double most, Arithmetic arithmetic) {
        double keptWork = Double.POSITIVE_INFINITY;
        Plan before = last;
        if (before != null
                && before.groups.points.frame == points.frame
                && before.groups.points.all.length == points.all.length) {
            Groups moved = before.groups.moved(points);
            keptWork = work(moved, arithmetic);
            if (before.keeps && keptWork <= freshWork) {
                last = new Plan(moved, false, true);
                return keptWork < most ? last : null;
            }
        }
        Groups groups = Groups.of(points);
        int places = groups.pads.length;
        int width = points.targets.width();
        freshWork = work(groups, arithmetic) + VISIT + products((Discs.AXES + 1L) * places, width);
        // Keeping is a small cost beside wide rows; narrow ones wait until it would have paid.
        last = new Plan(
                groups,
                false,
                places <= width / 8
                        || (keptWork <= freshWork && (places <= width / 2 || rows * places <= FREE_BOUNDS)));
        return freshWork < most ? last : null;
    }

    private double work(Groups groups, Arithmetic arithmetic) {
        GroupRanking trial = new GroupRanking(groups, arithmetic, probe, false, true);
        return TEST
                + (trial.active * ROW + (double) trial.visits * VISIT + products(trial.scored, probe.width())) / PROBES;
    }
}
