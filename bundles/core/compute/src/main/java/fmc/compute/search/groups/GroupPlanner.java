package fmc.compute.search.groups;

import fmc.api.data.Block;
import fmc.compute.search.common.AugmentedCodes;
import fmc.compute.search.common.BlockStates;
import fmc.compute.search.common.SearchCost;
import fmc.compute.search.common.SearchPlan;
import fmc.compute.search.provider.SearchMethod;
import fmc.compute.search.provider.Winners;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.Loop;
import fmc.compute.stats.BiasedCodebook;
import java.util.Arrays;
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
    private final BlockStates states;
    private @Nullable Plan last;

    /** What the last plan's groups took when they were new. */
    private double freshWork;

    public GroupPlanner(Block probe, BlockStates states) {
        this.probe = probe;
        this.states = states;
    }

    /** The work of a search that visits hardly more than one small group. */
    public static double leastWork(int width) {
        return TEST + ROW + 1.3 * (VISIT + SearchCost.ofRuns(Arithmetic.RUN, width));
    }

    /** Whether, for some of a few rows, a typical code costs over twice as much as the cheapest of a few. Otherwise no group is ruled out. */
    public boolean promising(BiasedCodebook targets) {
        int votes = 0;
        double[] costs = new double[48];
        for (int r = 0; r < 5; r++) {
            double[] row = probe.row(r * probe.rows() / 5);
            for (int i = 0; i < costs.length; i++) {
                int code = (int) (i * 0.6180339887498949 % 1 * targets.size());
                costs[i] = targets.cost(row, code);
            }
            Arrays.sort(costs);
            votes += costs[costs.length / 2] > 2 * costs[0] ? 1 : 0;
        }
        return votes >= 2;
    }

    /** The search that a plan makes. */
    public SearchPlan method(Plan plan, Arithmetic arithmetic) {
        return new SearchPlan(
                SearchMethod.byBlock(winners -> new GroupRanking(
                        plan.groups,
                        arithmetic,
                        winners,
                        plan.keeps ? states.of(winners.block, GroupBounds.class, GroupBounds::new) : null)),
                plan.work);
    }

    public Plan plan(AugmentedCodes points, long rows, Arithmetic arithmetic) {
        Loop.prepare(arithmetic, Loop.SCORE, Loop.LEAST, Loop.DISCS);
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
        last = new Plan(groups, pays && states.hasRoomFor(rows * (places + 3) * Float.BYTES), freshWork);
        return last;
    }

    private double work(Groups groups, Arithmetic arithmetic) {
        GroupRanking trial = new GroupRanking(
                groups, arithmetic, new Winners(probe, groups.points.targets, arithmetic, false), probeBounds);
        return TEST
                + (trial.active * ROW
                                + (double) trial.visits * VISIT
                                + SearchCost.ofRuns((double) trial.scored, probe.width()))
                        / probe.rows();
    }
}
