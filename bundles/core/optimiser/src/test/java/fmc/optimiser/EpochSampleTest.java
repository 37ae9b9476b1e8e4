package fmc.optimiser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import fmc.api.Matrix;
import fmc.api.data.Dataset;
import fmc.optimiser.start.SampleInitialiser;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class EpochSampleTest {
    private static final int ROWS = 50_000;

    /** Ten heavy rows hold 1, and together they weigh as much as the rest, which hold 0. */
    @Test
    void heavyRowsAreAllDrawnAndTheRestKeepTheirWeight() {
        Dataset data = Fixtures.data(
                Matrix.byRow(ROWS + 10, r -> new double[] {r < ROWS ? 0 : 1}),
                IntStream.range(0, ROWS + 10)
                        .mapToDouble(r -> r < ROWS ? 1 : ROWS / 10.0)
                        .toArray());
        Dataset sample = new EpochSample(4000).of(data);
        double[] weights = new double[2];
        LongStream.range(0, sample.rows()).forEach(r -> weights[(int) sample.row(r)[0]] += sample.weight(r));
        assertThat(sample.rows()).isBetween(1800L, 2200L);
        assertThat(weights[0]).isCloseTo(ROWS, withinPercentage(10));
        assertThat(weights[1]).isEqualTo(ROWS);
    }

    @Test
    void theLastEpochTakesEveryRow() {
        Dataset data = Fixtures.data(Matrix.byRow(ROWS, r -> new double[] {r}));
        Matrix codebook = Fixtures.codebook(
                Fixtures.quantiser(1, new SampleInitialiser()), new Batch(5, 1e-6, 1, false, 0, 1000), data);
        assertThat(codebook.get(0, 0)).isCloseTo((ROWS - 1) / 2.0, within(1e-6));
    }
}
