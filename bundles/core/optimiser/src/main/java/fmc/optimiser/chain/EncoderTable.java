package fmc.optimiser.chain;

import fmc.api.InputException;
import fmc.api.Matrix;
import fmc.api.chain.ErrorFunction;
import fmc.api.chain.TableEncoder;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.train.State;
import fmc.compute.channel.TransitionOperator;
import fmc.optimiser.costs.FoldedDistortion;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** A table encoder's part of a state: its probabilities, and a fingerprint of the rows that they belong to. */
public final class EncoderTable {
    private static final String ROWS = "table.rows";

    /** The most numbers in a table. */
    private static final long MOST_NUMBERS = 1 << 24;

    private EncoderTable() {}

    /** A state with a starting table, and with Bayes' centroids for it. */
    public static State start(
            TableEncoder encoder,
            State state,
            CompiledBranch compiledBranch,
            ErrorFunction error,
            Dataset all,
            RandomGenerator random) {
        TransitionOperator chain = compiledBranch.chain();
        Dataset data = compiledBranch.view().of(all);
        long most = Math.min(
                MOST_NUMBERS / Math.max(chain.inputs(), chain.outputs()),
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
                "pipeline.encoder", () -> encoder.start((int) data.rows(), chain.inputs(), random));
        StageChecks.checkGiven(encoder, table, (int) data.rows(), chain.inputs());
        Arrays.stream(table.toRows()).forEach(row -> CodeChooser.check(encoder, row));
        Matrix means = FoldedDistortion.of(error, data, chain, table)
                .means(state.codebooks().get(0));
        return state.withCodebooks(List.of(means)).with(State.TABLE, table).with(ROWS, fingerprint(all));
    }

    /** Refuses rows other than those that a state's table was trained on. */
    static void check(State state, Dataset data) {
        Matrix known = CompiledPipeline.learned(state, ROWS);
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
