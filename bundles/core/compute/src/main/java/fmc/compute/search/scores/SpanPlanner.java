package fmc.compute.search.scores;

import fmc.api.data.Block;
import fmc.compute.search.common.BlockStates;
import fmc.compute.search.common.SearchCost;
import fmc.compute.search.provider.SearchMethod;
import fmc.compute.search.provider.Winners;
import fmc.compute.simd.Arithmetic;
import fmc.compute.stats.BiasedCodebook;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Plans for a few codes of very wide rows, such as a small map of weather fields, where most of the time goes on reading the rows.
 * The rows keep their places on axes that span the codes, which take no longer to find than the codes' scores. Later codebooks
 * stay close to that span, so most rows are then decided by their {@link ProjectedBounds}, and are not read.
 */
public final class SpanPlanner {
    /** One run of axes. Those that the codes leave spare span earlier codebooks, and so hold the way that the codes are moving. */
    private static final int AXES = Arithmetic.RUN;

    /** Narrower rows are read about as fast as their bounds are. */
    private static final int WIDE = 512;

    /** What the axes leave of a unit vector is rounding if its square is less than this. */
    private static final float NOTHING = 1e-9f;

    private final Block probe;
    private final long rows;
    private final BlockStates states;

    /** The searches that the present axes have served, and the work for a row in all of them. */
    private int searches;

    private double spent;

    public SpanPlanner(Block probe, long rows, BlockStates states) {
        this.probe = probe;
        this.rows = rows;
        this.states = states;
    }

    /** Null unless there are a few codes, which are wide and within float32, and the rows have room to keep their places. */
    public @Nullable SearchMethod plan(BiasedCodebook targets, Arithmetic arithmetic) {
        if (targets.size() < 2
                || targets.size() >= AXES
                || targets.width() < WIDE
                || !states.hasRoomFor(rows * Float.BYTES * (AXES + 1))) {
            return null;
        }
        CentredCodes codes = CentredCodes.of(targets, probe, arithmetic);
        if (!codes.fitsFloat32()) {
            return null;
        }
        ProjectedBounds bounds = choose(codes).keptIn(states);
        return SearchMethod.byBlock(winners -> new ScoreRanking(bounds, winners).all());
    }

    /** Old axes leave more rows in doubt at each search. They are renewed once a search would raise the mean work since they were new. */
    private ProjectedBounds choose(CentredCodes codes) {
        ProjectedBounds.ShortRows held = states.any(ProjectedBounds.ShortRows.class);
        Projection old = held == null ? null : held.projection;
        if (old != null) {
            ProjectedBounds kept = new ProjectedBounds(codes, old);
            double work = work(kept);
            if (work * searches < spent) {
                searches++;
                spent += work;
                return kept;
            }
        }
        searches = 1;
        spent = Projection.work(AXES, codes.width);
        return new ProjectedBounds(codes, spanning(codes, old));
    }

    /** Rows in doubt come from memory and not from the cache, which makes their products three times as slow. */
    private double work(ProjectedBounds bounds) {
        CentredCodes codes = bounds.codes;
        double products =
                new ScoreRanking(bounds, new Winners(probe, codes.targets, codes.arithmetic, false)).products();
        return SearchCost.ofSingles(3 * products, codes.width);
    }

    /** The axes span the codes and their mean, and then as many of some older axes as there is room for. */
    public static Projection spanning(CentredCodes codes, @Nullable Projection older) {
        OrthonormalAxes axes = new OrthonormalAxes(codes, AXES);
        double longest = Arrays.stream(codes.lengths).max().orElseThrow() + 1e-15;
        for (int k = 0; k <= codes.size; k++) {
            axes.addToNext(1 / (k < codes.size ? longest : Math.sqrt(codes.centreSquare + 1e-30)), codes.rows, k);
            axes.finishNext(NOTHING);
        }
        for (int a = 0; older != null && a < older.axes && axes.count() < AXES; a++) {
            axes.addToNext(1, older.vectors, a);
            axes.finishNext(NOTHING);
        }
        while (axes.count() < AXES) {
            axes.skip();
        }
        return axes.first(AXES);
    }
}
