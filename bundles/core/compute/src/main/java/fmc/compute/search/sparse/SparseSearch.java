package fmc.compute.search.sparse;

import fmc.api.data.SparseMatrix;
import fmc.compute.search.provider.SearchMethod;
import fmc.compute.search.provider.SearchProvider;
import fmc.compute.simd.Arithmetic;
import fmc.compute.stats.BiasedCodebook;
import fmc.compute.stats.SparseDistances;
import java.util.stream.IntStream;

/** Searches sparse rows with no gaps. Less the ‖x‖² that all codes share, code k costs ‖m_k‖² + v_k − 2 x·m_k. */
public final class SparseSearch implements SearchProvider {
    @Override
    public SearchMethod plan(BiasedCodebook targets, Arithmetic arithmetic) {
        SparseDistances distances = targets.sparse();
        SparseRanking ranking =
                new SparseRanking(targets, -2, k -> distances.squaredLength(k) + targets.bias(k), arithmetic);
        return SearchMethod.byBlock(winners -> {
            SparseMatrix rows = winners.block.sparse();
            if (rows == null) {
                // A chart may ask about a few points of its own.
                IntStream.range(0, winners.block.rows()).forEach(winners::amongAll);
            } else {
                ranking.rank(rows, winners.both, (r, codes, count) -> winners.among(rows, r, codes, count));
            }
        });
    }
}
