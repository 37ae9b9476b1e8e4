package fmc.optimiser.encoding;

import fmc.api.Matrix;
import fmc.api.chain.ParametricEncoder;
import fmc.api.data.Dataset;
import fmc.api.train.State;
import fmc.compute.stats.BiasedCodebook;
import fmc.compute.stats.ColumnStatistics;
import fmc.optimiser.pipeline.CompiledPipeline;
import fmc.optimiser.pipeline.StageResultChecks;
import java.util.Arrays;
import java.util.Collections;
import java.util.stream.IntStream;

/**
 * A parametric encoder with its weights, and the centre and scale that standardise rows for it.
 *
 * @param frame the columns' means, then their one scale, then the number of codes
 */
public record CompiledParametricEncoder(ParametricEncoder encoder, Matrix weights, Matrix frame) {
    public static final String WEIGHTS = "encoder.weights";
    private static final String FRAME = "encoder.frame";

    public static CompiledParametricEncoder of(ParametricEncoder encoder, State state) {
        return new CompiledParametricEncoder(
                encoder, CompiledPipeline.learned(state, WEIGHTS), CompiledPipeline.learned(state, FRAME));
    }

    /** A state with starting weights, for codes centred on these vectors. */
    public static State start(ParametricEncoder encoder, State state, Matrix centres, Dataset data) {
        ColumnStatistics summary = ColumnStatistics.of(data);

        double reach = Collections.max(data.map(block -> {
            BiasedCodebook mean = new BiasedCodebook(Matrix.of(summary.mean()));
            return IntStream.range(0, block.rows())
                    .mapToDouble(r -> mean.cost(block.row(r), 0))
                    .max()
                    .orElseThrow();
        }));
        double[] frame = Arrays.copyOf(summary.mean(), centres.columns() + 2);
        frame[centres.columns() + 1] = centres.rows();
        frame[centres.columns()] = summary.totalVariance() > 0 ? Math.sqrt(summary.totalVariance()) : 1;
        CompiledParametricEncoder blank =
                new CompiledParametricEncoder(encoder, centres, new Matrix(1, frame.length, frame));
        Matrix standard = Matrix.byRow(centres.rows(), k -> blank.standardised(centres.row(k)));
        return state.with(WEIGHTS, encoder.start(standard, reach / frame[centres.columns()] / frame[centres.columns()]))
                .with(FRAME, blank.frame);
    }

    int codes() {
        return (int) frame.values()[frame.columns() - 1];
    }

    public double[] standardised(double[] row) {
        double[] standard = new double[row.length];
        Arrays.setAll(standard, c -> (row[c] - frame.values()[c]) / frame.values()[row.length]);
        return standard;
    }

    public double[] probabilities(double[] standardised, int codes) {
        double[] probabilities = new double[codes];
        encoder.encode(weights, standardised, probabilities);
        StageResultChecks.checkProbabilities(encoder, probabilities);
        return probabilities;
    }
}
