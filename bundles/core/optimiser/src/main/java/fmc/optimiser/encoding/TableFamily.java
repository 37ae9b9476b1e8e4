package fmc.optimiser.encoding;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.chain.ErrorFunction;
import fmc.api.chain.TableEncoder;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Recipe;
import fmc.api.train.State;
import fmc.compute.channel.TransitionOperator;
import fmc.optimiser.costs.CodeCosts;
import fmc.optimiser.costs.FoldedDistortion;
import fmc.optimiser.pipeline.CompiledPipeline;
import fmc.optimiser.pipeline.StageResultChecks;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * Encoders that are a table of P(k|x), with a line for each row. The state holds it, and a fingerprint of those rows.
 */
record TableFamily(TableEncoder encoder) implements EncoderFamily {
    private static final String ROWS = "table.rows";

    /** The most numbers in a table. */
    private static final long MOST_NUMBERS = 1 << 24;

    /** A state with a starting table, and with Bayes' centroids for it. */
    @Override
    public State start(Setup setup) {
        State state = setup.state();
        ErrorFunction error = setup.error();
        TransitionOperator kernels = setup.branch().kernels();
        Dataset data = setup.branch().columns().of(setup.data());
        long most = Math.min(
                MOST_NUMBERS / Math.max(kernels.inputs(), kernels.outputs()),
                FoldedDistortion.needsPairs(error) ? FoldedDistortion.MOST_PAIRED_ROWS : Long.MAX_VALUE);
        if (data.rows() > most) {
            throw new InputException(
                    "pipeline.encoder",
                    String.format(
                            Locale.ROOT,
                            "with these codes and this error a table takes at most %,d rows, and the data has %,d; use fewer, or the encoder \"minimum-distortion\"",
                            most,
                            data.rows()));
        }
        Matrix table = InputException.under(
                "pipeline.encoder", () -> encoder.start((int) data.rows(), kernels.inputs(), setup.random()));
        StageResultChecks.checkMatrix(encoder, table, (int) data.rows(), kernels.inputs());
        Arrays.stream(table.toRows()).forEach(row -> StageResultChecks.checkProbabilities(encoder, row));
        Matrix means = FoldedDistortion.of(error, data, kernels, table)
                .means(state.codebooks().get(0));
        return state.withCodebooks(List.of(means)).with(State.TABLE, table).with(ROWS, fingerprint(setup.data()));
    }

    private static Matrix table(CompiledPipeline compiled) {
        return CompiledPipeline.learned(compiled.state(), State.TABLE);
    }

    @Override
    public BlockEncoder bind(CompiledPipeline compiled, List<CodeCosts> branchCosts, Dataset data) {
        Matrix table = table(compiled);
        return (block, r) -> Posterior.single(table.row((int) block.first() + r));
    }

    @Override
    public Map<String, Double> metrics(Recipe<CompiledPipeline> compiled, Dataset data) {
        TiedCodes tied = TiedCodes.of(compiled.make(), data);
        Map<String, Double> metrics = new LinkedHashMap<>();
        metrics.put("blocks", (double) tied.count());
        metrics.put("blockOverlap", tied.overlap());
        return metrics;
    }

    @Override
    public int[] interchangeableCodes(CompiledPipeline compiled, Dataset data) {
        return TiedCodes.of(compiled, data).ofCode();
    }

    @Override
    public void checkResidence(Dataset data) {
        data.requireInMemory(
                "pipeline.encoder",
                "a table has a line for each row, so it",
                "use \"minimum-distortion\" with the optimiser \"batch\"");
    }

    @Override
    public void checkLearned(CompiledPipeline compiled, Dataset data) {
        compiled.branches().get(0).checkTrainedFor(table(compiled).columns());
        Matrix known = CompiledPipeline.learned(compiled.state(), ROWS);
        if (known.get(0, 0) != (double) data.rows() || !known.equals(fingerprint(data))) {
            throw new InputException(
                    "a \"table\" encoder knows only the rows that it was trained on, in their order; give those, or train with an encoder such as \"minimum-distortion\"");
        }
    }

    private static Matrix fingerprint(Dataset data) {
        long hash = 0;
        for (Block block : data.blocks()) {
            for (int r = 0; r < block.rows(); r++) {
                for (double value : block.row(r)) {
                    hash = new SplittableRandom(hash ^ Double.doubleToLongBits(value)).nextLong();
                }
            }
        }
        return Matrix.of(new double[] {(double) data.rows(), (double) (hash >>> 11)});
    }
}
