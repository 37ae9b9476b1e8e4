package fmc.counterexamples;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CounterexamplesTest {
    private static final QuadraticForm A = new QuadraticForm(1, List.of(), 1);
    private static final QuadraticForm B = new QuadraticForm(9, List.of(-2.0, 4.0), 1);

    /** A(1, 2) = 6, and B(3, 1) = 17. */
    @Test
    void theFactorsMultiplyToTheError() {
        double[] x = {1, 2};
        double[] w = {3, 1};
        Map.of(new Sum(A, B), 23.0, new Product(A, B), 102.0).forEach((error, expected) -> {
            double[] left = error.left(x);
            double[] right = error.right(w);
            assertThat(error.between(x, w)).isEqualTo(expected);
            assertThat(IntStream.range(0, left.length)
                            .mapToDouble(i -> left[i] * right[i])
                            .sum())
                    .isEqualTo(expected);
        });
    }

    @Test
    void theCentroidIsTheMinimumOfBIfThereIsOne() {
        assertThat(new Sum(A, B).centroid(new double[] {6, 1}, 2).orElseThrow()).containsExactly(1, -2);
        assertThat(new Product(A, B).centroid(new double[] {6}, 2).orElseThrow())
                .containsExactly(1, -2);
        assertThat(new Product(A, B).centroid(new double[] {-6}, 2)).isEmpty();
    }

    @Test
    void rowsNeedAColumnForEachCoefficient() {
        assertThat(new Sum(A, B).objection(new double[2])).isEmpty();
        assertThat(new Sum(A, B).objection(new double[3])).isPresent();
    }
}
