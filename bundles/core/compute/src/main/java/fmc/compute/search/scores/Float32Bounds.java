package fmc.compute.search.scores;

import fmc.api.data.Block;
import fmc.compute.search.common.Float32Rows;
import fmc.compute.search.common.SearchCost;
import fmc.compute.simd.Loop;
import org.jspecify.annotations.Nullable;

/** Scores from every column in float32. They are the slowest bounds, and leave next to no candidates. */
public final class Float32Bounds extends ScoreBounds {
    private @Nullable CodeRuns runs;

    public Float32Bounds(CentredCodes codes) {
        super(codes, codes.frame.rounding);
    }

    private synchronized CodeRuns runs() {
        if (runs == null) {
            Loop.prepare(codes.arithmetic, Loop.SCORE);
            runs = CodeRuns.ofCodes(codes, codes.rows, codes.width, slacks);
        }
        return runs;
    }

    @Override
    Filler on(Block block, Float32Rows rows) {
        CodeRuns laid = runs();
        return chunk ->
                laid.score(codes.arithmetic, rows.values(), chunk.rows, chunk.count, chunk.scores, chunk.stride);
    }

    @Override
    double work() {
        return SearchCost.ofRuns(codes.padded, codes.width);
    }
}
