package fmc.compute.search;

import fmc.api.data.Block;
import fmc.compute.search.common.AugmentedCodes;
import fmc.compute.search.common.Float32Frame;
import fmc.compute.search.common.Float32Rows;
import fmc.compute.search.common.SearchCost;
import fmc.compute.search.groups.GroupBounds;
import fmc.compute.search.groups.GroupPlanner;
import fmc.compute.search.groups.GroupRanking;
import fmc.compute.search.groups.Groups;
import fmc.compute.search.groups.TileRanking;
import fmc.compute.search.scores.Candidates;
import fmc.compute.search.scores.CentredCodes;
import fmc.compute.search.scores.CodeDrifts;
import fmc.compute.search.scores.CodebookAxes;
import fmc.compute.search.scores.ElkanRanking;
import fmc.compute.search.scores.ScoreRanking;
import fmc.compute.simd.Arithmetic;
import fmc.compute.stats.BiasedCodebook;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the searches of one set of rows have learned so far: which method pays, and each block's bounds. For every
 * codebook it tries the methods on a few rows, counts their work, and takes the least. So the choice follows the data's
 * structure, and not only its shape. The unit is that of {@link SearchCost}.
 */
final class SearchPlanner {
    /** Narrower rows gain nothing from being projected. */
    static final int WIDE = 40;

    /** Wider rows are not copied into tiles, which would gain little. */
    private static final int MOST_TILED = 48;

    /** The numbers of axes that are tried. */
    private static final int[] AXES = {6, 12, 20, 32, 46, 64, 96};

    private static final int LONGEST_BOUNDS = 1 << 26;

    final Block probe;
    private final long rows;
    private final LongPredicate room;
    private final Map<Integer, Object> kept = new ConcurrentHashMap<>();
    private @Nullable GroupPlanner groups;

    /** The place in {@link #AXES} that was best last time, and how many searches are to pass before each method's next try. */
    private int lastAxes = 3;

    private int axesRest;
    private int failures;

    /** For how many searches in a row the axes have left much of the work. */
    private int costlySearches;

    private int groupsRest;
    private int scoresRest;

    /** The work of the groups when they were last tried. */
    private double groupsWork = Double.POSITIVE_INFINITY;

    private @Nullable CodeDrifts drifts;
    private final ElkanRanking.Kept probeBounds = new ElkanRanking.Kept(new int[0], 0, 0);

    private int[] allBounds = {};
    private int boundsUsed;
    private long boundedRows;

    private record Plan(SearchMethod method, double work) {}

    /**
     * @param probe the {@link ProbeRows}
     * @param room says whether so many bytes may be kept between searches
     */
    SearchPlanner(Block probe, long rows, LongPredicate room) {
        this.probe = probe;
        this.rows = rows;
        this.room = room;
    }

    synchronized SearchMethod plan(BiasedCodebook targets, Arithmetic arithmetic) {
        Float32Frame frame = Float32Frame.of(probe);
        int width = targets.width();
        boolean tiled = targets.size() <= Arithmetic.TILE_CODES && width <= MOST_TILED;
        boolean many = rows >= 2 * Block.ROWS;
        Plan best = null;
        if (many && !tiled && width >= WIDE && targets.size() > Arithmetic.RUN / 2 && scoresRest-- <= 0) {
            CentredCodes codes = new CentredCodes(
                    targets,
                    frame,
                    Math.sqrt(median(Float32Rows.of(probe, frame).offsets())),
                    arithmetic.lanes());
            if (codes.fitsFloat32()) {
                best = byScores(codes, arithmetic);
            }
        }
        double work = best != null
                ? best.work
                : SearchCost.ofRuns(targets.size(), width) + (tiled ? 1.5 * width : GroupPlanner.VISIT);
        AugmentedCodes points = null;
        if (many && GroupPlanner.leastWork(width) < work && groupsRest-- <= 0) {
            points = new AugmentedCodes(targets, frame);
            groups = groups != null ? groups : new GroupPlanner(probe, room);
            GroupPlanner.Plan plan = groups.plan(points, rows, arithmetic);
            groupsWork = plan.work();
            // A try takes time, so a method that is far behind is not tried for a while.
            groupsRest = best != null && plan.work() > 1.8 * work ? 15 : 0;
            scoresRest = plan.work() > work / 1.5 ? 0 : best != null ? 7 : scoresRest;
            if (plan.work() < work) {
                return (block, both) -> new GroupRanking(
                                plan.groups(),
                                arithmetic,
                                block,
                                both,
                                plan.keeps() ? kept(block, GroupBounds.class, GroupBounds::new) : null)
                        .found();
            }
        }
        if (best != null) {
            return best.method;
        }
        Groups single = Groups.single(
                points != null ? points : new AugmentedCodes(targets, frame),
                tiled ? Arithmetic.BATCH : Arithmetic.RUN);
        return (block, both) -> (tiled
                        ? new TileRanking(single, arithmetic, block, both)
                        : new GroupRanking(single, arithmetic, block, both, null))
                .found();
    }

    /** The best of scoring every column, scoring on the codebook's axes, and keeping a bound for every code. */
    private Plan byScores(CentredCodes codes, Arithmetic arithmetic) {
        SearchMethod whole = (block, both) -> new ScoreRanking(
                        codes, codes.whole(), null, arithmetic, new Candidates(codes, arithmetic, block, both))
                .all();
        Plan best =
                new Plan(whole, SearchCost.ofRuns(codes.padded, codes.width) + SearchCost.ofSingles(4, codes.width));
        double wholeWork = best.work;
        if (axesRest-- <= 0) {
            best = onAxes(codes, arithmetic, best);
            failures = best.work < wholeWork ? 0 : failures + 1;
            // A first codebook is often rough where the next is smooth, so one failure says little.
            axesRest = failures < 2 ? 0 : 4 << Math.min(failures, 8);
        }
        costlySearches = best.work < wholeWork / 3 ? 0 : costlySearches + 1;
        if (costlySearches < 2 || !room.test(ElkanRanking.Kept.bytes(rows, codes))) {
            drifts = null;
            return best;
        }
        CodeDrifts moved = drifts == null ? null : drifts.movedTo(codes);
        CodeDrifts now = moved != null ? moved : CodeDrifts.start(codes, typicalDistance(codes, whole));
        drifts = now.scale() < 1e18 ? now : null;
        if (drifts == null) {
            return best;
        }
        ElkanRanking trial = new ElkanRanking(now, arithmetic, probe, probeBounds);
        double work = (trial.renewed * wholeWork + SearchCost.ofSingles(trial.candidates.products, codes.width))
                        / ProbeRows.COUNT
                + SearchCost.ofBounds(codes.padded);
        SearchMethod other = best.method;
        // Bounds must be made an epoch before they pay, so a near miss is enough. But changing method wastes them, so
        // they are begun only when well ahead of the groups.
        boolean groupsNear = boundedRows == 0 && 1.6 * work > groupsWork;
        return groupsNear || work > 1.1 * best.work || (trial.renewed == ProbeRows.COUNT && best.work < wholeWork)
                ? best
                : new Plan(
                        (block, both) -> both
                                ? other.search(block, true)
                                : new ElkanRanking(
                                                now,
                                                arithmetic,
                                                block,
                                                kept(block, ElkanRanking.Kept.class, () -> roomForBounds(block, codes)))
                                        .found(),
                        work);
    }

    /** Starts from the last number of axes, and goes on to more or to fewer for as long as that helps. */
    private Plan onAxes(CentredCodes codes, Arithmetic arithmetic, Plan rival) {
        int at = lastAxes;
        while (at > 0 && 2 * AXES[at] > Math.min(codes.width, codes.size)) {
            at--;
        }
        CodebookAxes axes = new CodebookAxes(codes, wholeRuns(AXES[at]), arithmetic);
        Plan best = onAxes(codes, axes, AXES[at], arithmetic);
        lastAxes = at;
        // More axes can save no more than what the candidates cost, beyond the one batch that most rows need.
        for (int more = at + 1; more < AXES.length && 2 * AXES[more] <= Math.min(codes.width, codes.size); more++) {
            if (fixedWork(codes, AXES[more]) + SearchCost.ofSingles(4, codes.width) > best.work
                    || best.work > 2 * rival.work) {
                break;
            }
            axes = AXES[more] <= axes.count ? axes : new CodebookAxes(codes, wholeRuns(AXES[more]), arithmetic);
            Plan next = onAxes(codes, axes, AXES[more], arithmetic);
            if (next.work < best.work) {
                best = next;
                lastAxes = more;
            }
        }
        for (int fewer = at - 1; fewer >= 0 && lastAxes == fewer + 1 && best.work < rival.work; fewer--) {
            Plan next = onAxes(codes, axes, AXES[fewer], arithmetic);
            if (next.work < best.work) {
                best = next;
                lastAxes = fewer;
            }
        }
        return best.work < rival.work ? best : rival;
    }

    private Plan onAxes(CentredCodes codes, CodebookAxes axes, int count, Arithmetic arithmetic) {
        CentredCodes.Runs runs = axes.runs(count);
        Candidates trial = new Candidates(codes, arithmetic, probe, false);
        new ScoreRanking(codes, runs, axes, arithmetic, trial).all();
        return new Plan(
                (block, both) -> new ScoreRanking(
                                codes, runs, axes, arithmetic, new Candidates(codes, arithmetic, block, both))
                        .all(),
                fixedWork(codes, count) + SearchCost.ofSingles(trial.products, codes.width) / ProbeRows.COUNT);
    }

    private static double fixedWork(CentredCodes codes, int axes) {
        return SearchCost.ofRuns(wholeRuns(axes), codes.width) + SearchCost.ofRuns(codes.padded, axes + 1);
    }

    private static int wholeRuns(int count) {
        return (count + Arithmetic.RUN - 1) / Arithmetic.RUN * Arithmetic.RUN;
    }

    private double typicalDistance(CentredCodes codes, SearchMethod method) {
        Block rows = probe;
        int[] winners = method.search(rows, false).first();
        double sum = 0;
        for (int r = 0; r < ProbeRows.COUNT; r++) {
            sum += winners[r] < 0 ? 0 : Math.sqrt(codes.targets.cost(rows.row(r), winners[r]));
        }
        return sum / ProbeRows.COUNT * codes.frame.scale;
    }

    private static double median(float[] values) {
        float[] sorted = values.clone();
        Arrays.sort(sorted);
        return sorted[sorted.length / 3];
    }

    /** Part of one long array. The collector would copy a short one for each block, at more cost than filling it. */
    private ElkanRanking.Kept roomForBounds(Block block, CentredCodes codes) {
        synchronized (kept) {
            int length = block.rows() * (codes.padded / 2);
            if (boundsUsed + (long) length > allBounds.length) {
                long left = (rows - boundedRows) * (codes.padded / 2);
                allBounds = new int[(int) Math.max(length, Math.min(left, LONGEST_BOUNDS))];
                boundsUsed = 0;
            }
            boundedRows += block.rows();
            boundsUsed += length;
            return new ElkanRanking.Kept(allBounds, boundsUsed - length, length);
        }
    }

    /** What a block keeps for one method. Another method's gives way to it. */
    private <T> T kept(Block block, Class<T> type, Supplier<T> empty) {
        return type.cast(kept.compute(block.index(), (index, old) -> type.isInstance(old) ? old : empty.get()));
    }
}
