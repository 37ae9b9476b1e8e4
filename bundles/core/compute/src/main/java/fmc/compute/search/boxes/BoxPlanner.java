package fmc.compute.search.boxes;

import fmc.api.data.Block;
import fmc.compute.search.common.AugmentedCodes;
import fmc.compute.search.common.BlockStates;
import fmc.compute.search.common.SearchCost;
import fmc.compute.search.common.SearchPlan;
import fmc.compute.search.provider.SearchMethod;
import fmc.compute.search.provider.Winners;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.Loop;
import java.util.List;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.atomic.LongAdder;

/** Decides whether many narrow rows should be kept in {@link RowTree}s. A few rows cannot show that, so it counts the work of real searches. */
public final class BoxPlanner {
    /** Boxes around wider rows rule out few codes. */
    public static final int NARROW = BoxCodes.COLUMNS;

    private static final int MOST_BLOCKS = 128;
    private static final int FEWEST_BLOCKS = 24;

    /** The work of a row's upkeep, of testing a code against a box, and of putting a row in a tree. */
    private static final double ROW = 12;

    private static final double TEST = 20;

    private static final double ORDERING = 100;

    /** That of compiling this method, for all rows. */
    private static final double COMPILING = 3e8;

    /** A tree is expected to serve so many searches. */
    private static final double REUSES = 8;

    private final Block probe;
    private final long rows;
    private final BlockStates states;

    /** The work of the last search by boxes, over all its rows. */
    private final DoubleAdder work = new DoubleAdder();

    private final LongAdder searched = new LongAdder();
    private boolean lost;

    public BoxPlanner(Block probe, long rows, BlockStates states) {
        this.probe = probe;
        this.rows = rows;
        this.states = states;
    }

    /** The rival finds second-best codes, and searches any block that comes alone. */
    public SearchMethod plan(AugmentedCodes points, SearchPlan rival, Arithmetic arithmetic) {
        long last = searched.sumThenReset();
        lost |= last > 0 && work.sumThenReset() / (double) last > rival.work();
        int length = Math.max(FEWEST_BLOCKS, Math.min(MOST_BLOCKS, Block.count(rows) / 4));
        double least = 2 * ROW + (ORDERING + COMPILING / (double) rows) / REUSES;
        // With fewer rows for each code, a box is no smaller than a code's cell.
        boolean crowded = (long) length * Block.ROWS >= 100L * points.all.length;
        if (least > rival.work()
                || !crowded
                || lost
                || !points.fitFloat32()
                || !states.hasRoomFor(RowTree.bytes(rows, probe.width()))) {
            return rival.method();
        }
        Loop.prepare(arithmetic, Loop.TILE);
        BoxCodes codes = BoxCodes.of(points);
        return new SearchMethod() {
            @Override
            public void search(List<Winners> blocks) {
                if (blocks.size() == 1) {
                    rival.method().search(blocks);
                } else {
                    searchTree(blocks, codes, arithmetic);
                }
            }

            @Override
            public int blocksAtOnce(boolean both) {
                return both ? 1 : length;
            }
        };
    }

    private void searchTree(List<Winners> blocks, BoxCodes codes, Arithmetic arithmetic) {
        RowTree tree = states.of(
                blocks.get(0).block,
                RowTree.class,
                () -> new RowTree(blocks.stream().map(winners -> winners.block).toList(), codes.codes().frame));
        BoxRanking ranking = new BoxRanking(tree, codes, arithmetic, blocks);
        searched.add(tree.places.length);
        work.add(ROW * tree.places.length
                + ranking.tests * TEST
                + SearchCost.ofRuns((double) ranking.scored, tree.width));
    }
}
