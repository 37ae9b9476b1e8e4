package fmc.compute.search.scores;

import fmc.api.data.Block;
import fmc.compute.search.common.BlockStates;
import fmc.compute.search.common.Float32Rows;
import fmc.compute.search.common.Prefetch;
import fmc.compute.search.common.SearchCost;
import fmc.compute.search.groups.Groups;
import fmc.compute.simd.Loop;
import org.jspecify.annotations.Nullable;

/**
 * Scores from a few axes. With P the {@link Projection} on them and Q the rest, x·e lies within ‖Qx‖ ‖Qe‖ of Px·Pe. A map is smooth,
 * and much real data has few effective dimensions, so ‖Qe‖ is small and a few axes rule out most codes.
 */
public final class ProjectedBounds extends ScoreBounds {
    private static final int[] IN_ORDER = Groups.all(Chunk.ROWS);

    /** A block's short rows, which serve for as long as the axes stay. */
    static final class ShortRows implements BlockStates.State {
        @Nullable
        Projection projection;

        private float[] values = {};

        static long bytes(long rows, Projection projection) {
            return rows * Float.BYTES * (projection.axes + 1);
        }
    }

    final Projection projection;
    private final CodeRuns runs;
    private final @Nullable BlockStates states;

    public ProjectedBounds(CentredCodes codes, Projection projection) {
        super(codes, projection.rounding);
        this.projection = projection;
        states = null;
        Loop.prepare(codes.arithmetic, Loop.SCORE);
        int width = projection.axes + 1;
        float[] shortCodes = projection.shorten(codes);
        for (int k = 0; k < codes.size; k++) {
            spreads[k] = 4.001f * shortCodes[(k + 1) * width - 1];
        }
        runs = CodeRuns.ofCodes(codes, shortCodes, width, slacks);
    }

    private ProjectedBounds(ProjectedBounds same, BlockStates states) {
        super(same.codes, same.rounding);
        System.arraycopy(same.spreads, 0, spreads, 0, spreads.length);
        projection = same.projection;
        runs = same.runs;
        this.states = states;
    }

    /** The same bounds, for blocks that keep their short rows. Every row of a block must then be searched. */
    public ProjectedBounds keptIn(BlockStates states) {
        return new ProjectedBounds(this, states);
    }

    @Override
    Filler on(Block block, Float32Rows rows) {
        int width = runs.width();
        ShortRows kept = states == null ? new ShortRows() : states.of(block, ShortRows.class, ShortRows::new);
        boolean known = projection.equals(kept.projection);
        int length = (states == null ? Chunk.ROWS : block.rows()) * width;
        kept.values = kept.values.length >= length ? kept.values : new float[length];
        kept.projection = known ? projection : null;
        float[] scratch = known ? kept.values : projection.scratch();
        double[] squares = new double[Chunk.ROWS];
        Prefetch prefetch = new Prefetch();
        return new Filler() {
            @Override
            public void fill(Chunk chunk) {
                int[] places = states == null ? IN_ORDER : chunk.rows;
                if (!known) {
                    project(chunk, places);
                    kept.projection = chunk.rows[chunk.count - 1] == block.rows() - 1 ? projection : null;
                } else {
                    prefetch.of(kept.values, places[0] * width, (places[0] + chunk.count) * width);
                }
                runs.score(codes.arithmetic, kept.values, places, chunk.count, chunk.scores, chunk.stride);
                for (int i = 0; i < chunk.count; i++) {
                    chunk.spreads[i] = kept.values[(places[i] + 1) * width - 1];
                }
            }

            private void project(Chunk chunk, int[] places) {
                for (int i = 0; i < chunk.count; i++) {
                    squares[i] = codes.square(rows.offsets()[chunk.rows[i]]);
                }
                projection.shorten(
                        codes.arithmetic,
                        rows.values(),
                        chunk.rows,
                        chunk.count,
                        squares,
                        scratch,
                        kept.values,
                        places);
            }
        };
    }

    /** It leaves out the projecting of the rows, which they may have kept. */
    @Override
    double work() {
        return SearchCost.ofRuns(codes.padded, runs.width());
    }
}
