package fmc.optimiser;

import fmc.api.Matrix;
import fmc.api.Scheduled;
import fmc.api.Seeds;
import fmc.api.chain.Pipeline;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Recipe;
import fmc.api.train.Epoch;
import fmc.api.train.Optimiser;
import fmc.api.train.Progress;
import fmc.api.train.State;
import fmc.api.train.Step;
import fmc.api.train.Trained;
import fmc.api.train.Trainer;
import fmc.api.train.Training;
import fmc.compute.beam.Levels;
import fmc.compute.stats.BiasedCodebook;
import fmc.compute.stats.WeightsAndGaps;
import fmc.optimiser.chain.StandardChain;
import fmc.optimiser.epoch.PipelineOnData;
import fmc.optimiser.pipeline.CompiledBranch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Trains a residual quantiser from one start. The optimiser trains each level as a pipeline of its own, on what the earlier levels left,
 * and all are then refitted together. The history has an entry for each level and then one for each refit, and a run resumes from any.
 */
final class ResidualTraining {
    private final Trainer trainer;
    private final Training training;
    private final Pipeline last;
    private final int refits;
    private final int restart;
    private final @Nullable Trained best;
    private final Consumer<Progress> monitor;
    private Trained trained;

    /** What the levels so far leave of the rows, and the distortion that their kernels add to that. */
    private Dataset left;

    private double noise;

    /** Goes on from a point that an earlier run reported, if there is one. */
    ResidualTraining(
            Trainer trainer,
            Training training,
            int restart,
            @Nullable Trained from,
            @Nullable Trained best,
            Consumer<Progress> monitor) {
        this.trainer = trainer;
        this.training = training;
        this.restart = restart;
        this.best = best;
        this.monitor = monitor;
        last = training.pipeline().at(1);
        refits = training.optimiser().epochs() == 0
                ? 0
                : last.residual().orElseThrow().epochs();
        left = training.data();
        List<Matrix> zeros = CompiledBranch.of(last, left.columns()).stream()
                .map(level ->
                        new Matrix(level.kernels().outputs(), training.data().width()))
                .toList();
        trained = from != null ? from : new Trained(new State(zeros, Map.of()), List.of(), Double.NaN);
    }

    /** One level as a pipeline with no branches. */
    static Pipeline alone(Pipeline pipeline, int level) {
        return new Pipeline(List.of(pipeline.branches().get(level)), null, pipeline.encoder(), pipeline.error());
    }

    Trained run() {
        int levels = last.branches().size();
        int epochs = training.optimiser().epochs();
        report(0);
        for (int level = 0; level < levels && trained.history().size() < levels; level++) {
            if (level >= trained.history().size()) {
                train(level);
            }
            if (level + 1 < levels) {
                subtract(level);
            }
        }
        left = training.data();
        for (int e = trained.history().size() - levels; e >= 0 && e < refits; e++) {
            Step step = refit();
            record(step.state(), step.objective());
            report(0);
        }
        // An epoch measures before it moves, so one more gives the objective of the final state.
        return training.optimiser().restarts() > 1 && epochs > 0
                ? new Trained(trained.state(), trained.history(), refit().objective())
                : trained;
    }

    private Step refit() {
        return trainer.chain(last, trained.state(), left.columns()).centroids(training.data(), 0);
    }

    private void train(int level) {
        long seed = Seeds.derive(Seeds.derive(training.seed(), "restart", restart), "level", level);
        Scheduled<Pipeline> pipeline = new OneLevel(training.pipeline(), level);
        Trained own = trainer.train(
                new Training(pipeline, new OneStart(training.optimiser()), left, seed, training.units()),
                null,
                progress -> report(progress.done()));
        List<Matrix> codebooks = new ArrayList<>(trained.state().codebooks());
        codebooks.set(level, own.state().codebooks().get(0));
        record(trained.state().withCodebooks(codebooks), own.objective() + noise);
    }

    /** With no epochs nothing is measured, and there is nothing to resume. */
    private void record(State state, double distortion) {
        List<Map<String, Double>> history = new ArrayList<>(trained.history());
        if (training.optimiser().epochs() > 0) {
            history.add(Map.of("distortion", distortion));
        }
        trained = new Trained(state, List.copyOf(history), distortion);
    }

    private void subtract(int level) {
        State own = new State(List.of(trained.state().codebooks().get(level)), Map.of());
        Recipe<PipelineOnData> recipe = new StandardChain(alone(last, level), own, left.columns()).onData(left);
        if (recipe.make().squared().get(0).targets(true).isBiased()) {
            noise += 2
                    * left.sum(1, (sum, block) -> sum[0] += variance(recipe.make(), block))[0]
                    / WeightsAndGaps.of(left).weight();
        }
        left = left.derived(left.columns(), block -> residuals(recipe.make(), block));
    }

    private static double variance(PipelineOnData onData, Block block) {
        BiasedCodebook targets = onData.squared().get(0).targets(true);
        int[] codes = onData.blockEncoder().codes(block)[0];
        return IntStream.range(0, codes.length)
                .mapToDouble(r -> codes[r] < 0 ? 0 : block.weight(r) * targets.bias(codes[r]))
                .sum();
    }

    /** Each row less the mean that its code is received as, in the rows' own precision. */
    private static Block residuals(PipelineOnData onData, Block block) {
        Levels level = new Levels(List.of(onData.squared().get(0).targets(true)));
        int[] codes = onData.blockEncoder().codes(block)[0];
        Matrix left = new Matrix(block.rows(), block.width());
        double[] row = new double[block.width()];
        for (int r = 0; r < codes.length; r++) {
            block.row(r, row);
            if (codes[r] >= 0) {
                level.subtract(0, codes[r], row, false);
            }
            left.setRow(r, row);
        }
        return block.withValues(block.width(), left.values()).withTexts(Map.of());
    }

    /** Reports the last point to resume from, and so many epochs of the level in hand. */
    private void report(long epochs) {
        long levels = last.branches().size();
        long perLevel = training.optimiser().epochs();
        long each = levels * perLevel + refits;
        long entries = trained.history().size();
        long done = Math.min(entries, levels) * perLevel + Math.max(0, entries - levels) + epochs;
        monitor.accept(new Progress(
                restart,
                trained,
                best,
                restart * each + done,
                training.optimiser().restarts() * each));
    }

    private record OneLevel(Scheduled<Pipeline> whole, int level) implements Scheduled<Pipeline> {
        @Override
        public Pipeline at(double progress) {
            return alone(whole.at(progress), level);
        }

        @Override
        public boolean varies() {
            return whole.varies();
        }
    }

    /** The same optimiser, but its restarts are those of all the levels together. */
    private record OneStart(Optimiser real) implements Optimiser {
        @Override
        public int epochs() {
            return real.epochs();
        }

        @Override
        public double tolerance() {
            return real.tolerance();
        }

        @Override
        public boolean scheduled() {
            return real.scheduled();
        }

        @Override
        public Step step(Epoch epoch) {
            return real.step(epoch);
        }
    }
}
