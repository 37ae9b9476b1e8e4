package fmc.compute.search.groups;

import fmc.api.data.Block;
import fmc.compute.search.common.AugmentedCodes;
import fmc.compute.search.common.SearchCost;
import fmc.compute.simd.Arithmetic;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Chooses between the last epoch's {@link Groups}, with the bounds that rows have kept, and new ones, by trying both on a few rows. */
public final class GroupPlanner {
    /** The work of a visit to a group beyond its products, of a row's upkeep, and of finding that it needs no search. */
    public static final double VISIT = 40;

    private static final double ROW = 45;
    private static final double TEST = 12;

    /** Rows may keep this many bounds, however narrow they are. */
    private static final long FREE_BOUNDS = 1 << 25;

    /** {@code keeps} says whether blocks keep their rows' bounds for the next epoch. */
    public record Plan(Groups groups, boolean keeps, double work) {}

    private final Block probe;
    private final GroupBounds probeBounds = new GroupBounds();
    private final LongPredicate room;
    private @Nullable Plan last;

    /** What the last plan's groups took when they were new. */
    private double freshWork;

    /** {@code room} says whether the rows may keep so many bytes. */
    public GroupPlanner(Block probe, LongPredicate room) {
        this.probe = probe;
        this.room = room;
    }

    /** The work of a search that visits hardly more than one small group. */
    public static double leastWork(int width) {
        return TEST + ROW + 1.3 * (VISIT + SearchCost.ofRuns(Arithmetic.RUN, width));
    }

    public Plan plan(AugmentedCodes points, long rows, Arithmetic arithmetic) {
        double keptWork = Double.POSITIVE_INFINITY;
        Plan before = last;
        if (before != null && before.groups.points.all.length == points.all.length) {
            Groups moved = before.groups.moved(points);
            keptWork = work(moved, arithmetic);
            if (before.keeps && keptWork <= freshWork) {
                last = new Plan(moved, true, keptWork);
                return last;
            }
        }
        Groups groups = Groups.of(points);
        int places = groups.pads.length;
        int width = points.targets.width();
        freshWork = work(groups, arithmetic) + VISIT + SearchCost.ofRuns((BoundingDiscs.AXES + 1.0) * places, width);
        // Keeping is a small cost beside wide rows; narrow ones wait until it would have paid.
        boolean pays =
                places <= width / 8 || (keptWork <= freshWork && (places <= width / 2 || rows * places <= FREE_BOUNDS));
        last = new Plan(groups, pays && room.test(rows * (places + 3) * Float.BYTES), freshWork);
        return last;
    }

    private double work(Groups groups, Arithmetic arithmetic) {
        GroupRanking trial = new GroupRanking(groups, arithmetic, probe, false, probeBounds);
        return TEST
                + (trial.active * ROW
                                + (double) trial.visits * VISIT
                                + SearchCost.ofRuns((double) trial.scored, probe.width()))
                        / probe.rows();
    }
}
