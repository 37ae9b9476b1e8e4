package fmc.couplings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.chain.Axis;
import fmc.api.chain.RegularLattice;
import fmc.api.chain.TupleCoupling;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CouplingsTest {
    private static RegularLattice line(int size) {
        return () -> List.of(new Axis("position", size, 1, false));
    }

    /** What a pair of codes may become, with the probabilities. */
    private static Map<List<Integer>, Double> outcomes(TupleCoupling coupling, int size, int... pair) {
        Map<List<Integer>, Double> outcomes = new HashMap<>();
        coupling.over(List.of(line(size), line(size)))
                .list(pair, (codes, p) -> outcomes.merge(List.of(codes[0], codes[1]), p, Double::sum));
        return outcomes;
    }

    @Test
    void aLeakSharesAPositionBetweenItsNeighbours() {
        assertThat(outcomes(new Leak(0.25), 8, 1, 6))
                .isEqualTo(Map.of(
                        List.of(2, 4), 0.1875, List.of(2, 5), 0.5625, List.of(3, 4), 0.0625, List.of(3, 5), 0.1875));
    }

    @Test
    void aSwapExchangesTheCodes() {
        assertThat(outcomes(new Swap(0.25), 8, 1, 6)).isEqualTo(Map.of(List.of(1, 6), 0.75, List.of(6, 1), 0.25));
    }

    @Test
    void aMatrixCountsTheLastBranchFastest() {
        Matrix nextTuple = new Matrix(4, 4, new double[] {0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0});
        assertThat(outcomes(new MatrixCoupling(nextTuple, null), 2, 0, 1)).isEqualTo(Map.of(List.of(1, 0), 1.0));
    }

    @Test
    void latticesThatDoNotFitAreRefused() {
        for (TupleCoupling coupling :
                List.of(new Swap(0.1), new Leak(0.1), new MatrixCoupling(Matrix.of(new double[] {1}), null))) {
            assertThatThrownBy(() -> coupling.over(List.of(line(2), line(3)))).isInstanceOf(InputException.class);
        }
    }
}
