package fmc.compute.search.scores;

import fmc.api.data.Block;
import fmc.compute.search.common.Backoff;
import fmc.compute.search.common.BlockStates;
import fmc.compute.search.common.SearchCost;
import fmc.compute.search.common.SearchPlan;
import fmc.compute.search.provider.SearchMethod;
import fmc.compute.search.provider.Winners;
import fmc.compute.simd.Arithmetic;
import fmc.compute.simd.Loop;
import fmc.compute.stats.BiasedCodebook;
import org.jspecify.annotations.Nullable;

/** Chooses among the ways to bound the scores of wide rows, by trying them on a few rows and counting the candidates that they leave. */
public final class ScorePlanner {
    /** Narrower rows gain nothing from these methods. */
    public static final int WIDE = 40;

    /** The numbers of axes that are tried. */
    private static final int[] AXES = {5, 8, 12, 17, 24, 32, 46, 63, CodebookAxes.MOST};

    /** A row's upkeep, whatever the bounds. */
    private static final double ROW = 60;

    /** Axes that are kept are expected to serve so many searches. */
    private static final double REUSES = 4;

    /** Axes that leave more than this share of the codes' squared lengths rule out next to nothing. */
    private static final double MOST_LEFT = 0.35;

    private record Tried<B extends ScoreBounds>(B bounds, double work) {
        SearchPlan plan() {
            return new SearchPlan(SearchMethod.byBlock(winners -> new ScoreRanking(bounds, winners).all()), work);
        }
    }

    private final Block probe;
    private final long rows;
    private final BlockStates states;
    private final ElkanPlanner elkan;
    private final Backoff newAxes = new Backoff();

    /** The place in {@link #AXES} that was best last time. */
    private int lastAxes = 2;

    /** How often in a row new axes have beaten the kept ones, as they do while a map unfolds. */
    private int replaced;

    private int searches;

    public ScorePlanner(Block probe, long rows, BlockStates states) {
        this.probe = probe;
        this.rows = rows;
        this.states = states;
        elkan = new ElkanPlanner(probe, rows, states);
    }

    /** Null if the codes are beyond float32. */
    public @Nullable SearchPlan plan(BiasedCodebook targets, Arithmetic arithmetic) {
        searches++;
        CentredCodes codes = CentredCodes.of(targets, probe, arithmetic);
        if (!codes.fitsFloat32()) {
            return null;
        }
        Float32Bounds whole = new Float32Bounds(codes);
        Tried<?> dense = new Tried<>(whole, ROW + whole.work() + SearchCost.ofSingles(0.1, codes.width));
        double integerWork =
                ROW + SearchCost.ofIntegerRuns(codes.padded, codes.width) + SearchCost.ofSingles(0.7, codes.width);
        SearchPlan best = onAxes(codes, dense.plan(), Math.min(dense.work, integerWork));
        boolean tryIntegers =
                integerWork + SearchCost.ofCompiling(Loop.INTEGER_SCORE, rows) / (states.hasRoomFor(0) ? 2 * REUSES : 1)
                        < best.work();
        Tried<?> tried = tryIntegers ? orIntegers(dense) : dense;
        return elkan.plan(
                codes, best.orQuicker(tried.plan()), () -> tryIntegers ? tried.bounds : orIntegers(dense).bounds);
    }

    private Tried<?> orIntegers(Tried<?> dense) {
        Tried<?> integers = tried(new IntegerBounds(dense.bounds.codes), 0);
        return integers.work < dense.work ? integers : dense;
    }

    private <B extends ScoreBounds> Tried<B> tried(B bounds, double more) {
        CentredCodes codes = bounds.codes;
        double products =
                new ScoreRanking(bounds, new Winners(probe, codes.targets, codes.arithmetic, false)).products();
        return new Tried<>(bounds, ROW + bounds.work() + more + SearchCost.ofSingles(products, codes.width));
    }

    /** The best of a rival, the axes that the rows have kept, and new axes. {@code bar} is the work that axes should get under. */
    private SearchPlan onAxes(CentredCodes codes, SearchPlan rival, double bar) {
        ProjectedBounds.ShortRows held = states.any(ProjectedBounds.ShortRows.class);
        Projection kept = held == null ? null : held.projection;
        Tried<ProjectedBounds> best = kept == null ? null : tried(new ProjectedBounds(codes, kept), 0);
        boolean keeps = best != null;
        if (newAxes.due() && 2 * AXES[0] <= Math.min(codes.width, codes.size)) {
            // A first codebook is often a rough sample, whose axes would not last.
            boolean lasting =
                    searches > 1 && replaced < 2 && states.hasRoomFor(rows * Float.BYTES * (AXES[lastAxes] + 1));
            Tried<ProjectedBounds> fresh = onNewAxes(codes, lasting ? 1 / REUSES : 1, bar);
            if (fresh == null || (best != null && fresh.work > 0.9 * best.work)) {
                newAxes.tried(false);
                replaced = 0;
            } else {
                newAxes.tried(fresh.work < bar);
                replaced += best == null ? 0 : 1;
                best = fresh;
                keeps = lasting && states.hasRoomFor(ProjectedBounds.ShortRows.bytes(rows, fresh.bounds.projection));
            }
        }
        return best == null
                ? rival
                : rival.orQuicker(keeps ? new Tried<>(best.bounds.keptIn(states), best.work).plan() : best.plan());
    }

    /** Starts from the last number of axes, and goes on to more or to fewer for as long as that may help. Null if none would do. */
    private @Nullable Tried<ProjectedBounds> onNewAxes(CentredCodes codes, double share, double bar) {
        CodebookAxes axes = new CodebookAxes(codes);
        int most = Math.min(codes.width, codes.size) / 2;
        while (AXES[lastAxes] > most) {
            lastAxes--;
        }
        int start = lastAxes;
        // Finding axes is quick beside trying them, so those that leave much of the codes are not tried.
        while (axes.leftBy(AXES[start]) > MOST_LEFT) {
            if (AXES[start] >= Arithmetic.RUN || AXES[start + 1] > most) {
                return null;
            }
            start++;
        }
        lastAxes = start;
        Tried<ProjectedBounds> best = onAxes(codes, axes, start, share);
        for (int more = start + 1; more < AXES.length && AXES[more] <= most; more++) {
            double least = ROW
                    + share * Projection.work(AXES[more], codes.width)
                    + SearchCost.ofRuns(codes.padded, AXES[more] + 1);
            if (least + SearchCost.ofSingles(0.5, codes.width) > Math.min(best.work, bar)
                    || (AXES[more] > Arithmetic.RUN && best.work > 3 * bar)) {
                break;
            }
            Tried<ProjectedBounds> next = onAxes(codes, axes, more, share);
            if (next.work < best.work) {
                best = next;
                lastAxes = more;
            }
        }
        for (int fewer = start - 1; fewer >= 0 && lastAxes == fewer + 1 && best.work < bar; fewer--) {
            Tried<ProjectedBounds> next = onAxes(codes, axes, fewer, share);
            if (next.work < best.work) {
                best = next;
                lastAxes = fewer;
            }
        }
        return best;
    }

    /** {@code share} is the part of the projecting that this search must pay for. */
    private Tried<ProjectedBounds> onAxes(CentredCodes codes, CodebookAxes axes, int place, double share) {
        return tried(
                new ProjectedBounds(codes, axes.first(AXES[place])), share * Projection.work(AXES[place], codes.width));
    }
}
