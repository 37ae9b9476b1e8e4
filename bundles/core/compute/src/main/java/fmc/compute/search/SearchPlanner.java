package fmc.compute.search;

import fmc.api.data.Block;
import fmc.compute.search.boxes.BoxPlanner;
import fmc.compute.search.common.AugmentedCodes;
import fmc.compute.search.common.Backoff;
import fmc.compute.search.common.BlockStates;
import fmc.compute.search.common.Float32Frame;
import fmc.compute.search.common.SearchCost;
import fmc.compute.search.common.SearchPlan;
import fmc.compute.search.groups.GroupPlanner;
import fmc.compute.search.groups.GroupRanking;
import fmc.compute.search.groups.Groups;
import fmc.compute.search.groups.TileRanking;
import fmc.compute.search.provider.SearchMethod;
import fmc.compute.search.provider.SearchProvider;
import fmc.compute.search.scores.ScorePlanner;
import fmc.compute.search.scores.SpanPlanner;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.Loop;
import fmc.compute.stats.BiasedCodebook;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The provider for this machine's cores. For every codebook it tries the methods on a few rows, counts their work, and takes the
 * least. So the choice follows the data's structure, and not only its shape. The unit is that of {@link SearchCost}.
 */
final class SearchPlanner implements SearchProvider {
    /** Wider rows are not copied into tiles, which would gain little. */
    private static final int MOST_TILED = 48;

    private final Block probe;
    private final long rows;
    private final ScorePlanner scores;
    private final SpanPlanner span;
    private final GroupPlanner groups;
    private final @Nullable BoxPlanner boxes;
    private final Backoff scoresTry = new Backoff();
    private final Backoff groupsTry = new Backoff();
    private int searches;

    /**
     * @param probe the {@link ProbeRows}
     * @param inMemory whether a method can be given many blocks at a time
     * @param room says whether so many bytes may be kept between searches
     */
    SearchPlanner(Block probe, long rows, boolean inMemory, LongPredicate room) {
        this.probe = probe;
        this.rows = rows;
        BlockStates states = new BlockStates(room);
        scores = new ScorePlanner(probe, rows, states);
        span = new SpanPlanner(probe, rows, states);
        groups = new GroupPlanner(probe, states);
        boxes = inMemory && probe.width() <= BoxPlanner.NARROW ? new BoxPlanner(probe, rows, states) : null;
    }

    @Override
    public synchronized SearchMethod plan(BiasedCodebook targets, Arithmetic arithmetic) {
        if (rows <= ProbeRows.COUNT && targets.size() < Arithmetic.RUN) {
            // Laying out a whole run of codes would take longer than this search does.
            return SearchMethod.byBlock(
                    winners -> IntStream.range(0, winners.first.length).forEach(winners::amongAll));
        }
        searches++;
        int width = targets.width();
        boolean tiled = targets.size() <= Arithmetic.TILE_CODES && width <= MOST_TILED;
        boolean many = rows >= 2 * Block.ROWS;
        SearchMethod bySpan = many ? span.plan(targets, arithmetic) : null;
        if (bySpan != null) {
            return bySpan;
        }
        boolean wide = many && !tiled && width >= ScorePlanner.WIDE && targets.size() > Arithmetic.RUN / 2;
        SearchPlan byScores = wide && scoresTry.due() ? scores.plan(targets, arithmetic) : null;
        if (byScores != null && !groupsMayBeat(byScores, targets)) {
            return byScores.method();
        }
        AugmentedCodes points = new AugmentedCodes(targets, Float32Frame.of(probe));
        SearchPlan best = byScores != null ? byScores : everyCode(points, tiled, arithmetic);
        if (many && GroupPlanner.leastWork(width) < best.work()) {
            SearchPlan byGroups = groups.method(groups.plan(points, rows, arithmetic), arithmetic);
            if (byScores != null) {
                groupsTry.skip(byGroups.work() > 1.8 * best.work() ? 15 : 0);
                scoresTry.skip(best.work() > 1.5 * byGroups.work() ? 7 : 0);
            } else if (byGroups.work() > best.work() / 1.5) {
                scoresTry.skip(0);
            }
            best = best.orQuicker(byGroups);
        }
        return boxes == null ? best.method() : boxes.plan(points, best, arithmetic);
    }

    /** Beside the scores, groups are worth compiling and trying if they could be far ahead, or the rows are very many. A first codebook says less. */
    private boolean groupsMayBeat(SearchPlan byScores, BiasedCodebook targets) {
        double least = GroupPlanner.leastWork(targets.width());
        double bar = searches == 1 ? 7 * least : Math.min(4 * least, least + SearchCost.COMPILING / (double) rows);
        if (bar > byScores.work() || !groupsTry.due()) {
            return false;
        }
        boolean promising = groups.promising(targets);
        groupsTry.tried(promising);
        return promising;
    }

    private static SearchPlan everyCode(AugmentedCodes points, boolean tiled, Arithmetic arithmetic) {
        int width = points.targets.width();
        Groups single = Groups.single(points, tiled ? Arithmetic.BATCH : Arithmetic.RUN);
        Loop.prepare(arithmetic, tiled ? new Loop[] {Loop.TILE} : new Loop[] {Loop.SCORE, Loop.LEAST});
        return new SearchPlan(
                SearchMethod.byBlock(
                        tiled
                                ? winners -> new TileRanking(single, arithmetic, winners)
                                : winners -> new GroupRanking(single, arithmetic, winners, null)),
                SearchCost.ofRuns(points.all.length, width) + (tiled ? 1.5 * width : GroupPlanner.VISIT));
    }
}
