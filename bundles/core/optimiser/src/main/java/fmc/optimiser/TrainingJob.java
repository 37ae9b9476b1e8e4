package fmc.optimiser;

import fmc.api.Matrix;
import fmc.api.Scheduled;
import fmc.api.Seeds;
import fmc.api.StageException;
import fmc.api.chain.LayerCoupling;
import fmc.api.chain.Pipeline;
import fmc.api.data.Dataset;
import fmc.api.train.Epoch;
import fmc.api.train.Optimiser;
import fmc.api.train.Progress;
import fmc.api.train.State;
import fmc.api.train.Step;
import fmc.api.train.Trained;
import fmc.api.train.Trainer;
import fmc.api.train.Training;
import fmc.optimiser.chain.StandardChain;
import fmc.optimiser.epoch.UnreachedCodes;
import fmc.optimiser.pipeline.StageResultChecks;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs one training job: each restart, its epochs and any layer on top. It keeps the restart with the least objective.
 */
final class TrainingJob {
    private final Trainer trainer;
    private final Training training;
    private final Optimiser optimiser;
    private final Dataset data;
    private final Consumer<Progress> monitor;
    private final int supervisedEpochs;
    private final InitialStates starts;

    TrainingJob(Trainer trainer, Training training, Consumer<Progress> monitor) {
        this.trainer = trainer;
        this.training = training;
        this.optimiser = training.optimiser();
        this.data = training.data();
        this.monitor = monitor;
        supervisedEpochs = training.pipeline()
                .at(1)
                .layer()
                .filter(layer -> layer.selfSupervised() && optimiser.epochs() > 0)
                .map(LayerCoupling::epochs)
                .orElse(0);
        Dataset first = optimiser instanceof Batch batch ? batch.earlyRows(data) : data;
        starts = new InitialStates(
                new Training(training.pipeline(), optimiser, first, training.seed(), training.units()));
    }

    Trained run(@Nullable Progress resume) {
        Trained best = resume == null ? null : resume.best();
        for (int restart = resume == null ? 0 : resume.restart(); restart < optimiser.restarts(); restart++) {
            Trained from = resume != null && restart == resume.restart() ? resume.current() : null;
            Trained trained = training.pipeline().at(1).residual().isPresent()
                    ? new ResidualTraining(trainer, training, restart, from, best, monitor).run()
                    : new Restart(
                                    restart,
                                    from != null ? from : new Trained(starts.state(restart), List.of(), Double.NaN),
                                    best)
                            .run();
            if (best == null || trained.objective() < best.objective()) {
                best = trained;
            }
        }
        return Objects.requireNonNull(best);
    }

    /** Trains from one starting state. */
    private final class Restart {
        private final int restart;
        private final long seed;
        private final @Nullable Trained best;
        private final History history;
        private State state;
        private double objective;

        /** The last point from which a resumed run would do the same as this one. */
        private Trained checkpoint;

        Restart(int restart, Trained from, @Nullable Trained best) {
            this.restart = restart;
            this.best = best;
            seed = Seeds.derive(training.seed(), "restart", restart);
            history = new History(from.history());
            state = from.state();
            objective = from.objective();
            checkpoint = from;
        }

        Trained run() {
            report(history.size());
            Pipeline last = training.pipeline().at(1);
            boolean annealed = training.pipeline().varies() && last.encodesByCost() && !last.isWinnerTakeAll();
            boolean mayStop = optimiser.tolerance() > 0
                    && !optimiser.scheduled()
                    && !training.pipeline().varies();
            for (int e = history.size(); e < optimiser.epochs(); e++) {
                double previous = objective;
                advance(e, optimiser.epochs(), training.pipeline());
                if (annealed && e + 1 < optimiser.epochs()) {
                    state = SymmetryBreaking.broken(state, starts.branchData(), Seeds.derive(seed, "symmetry", e));
                }
                if (mayStop && Math.abs(previous - objective) <= optimiser.tolerance() * Math.abs(previous)) {
                    break;
                }
                checkpoint = new Trained(state, history.soFar(), objective);
                report(e + 1);
            }

            state = LayerTraining.fit(trainer, training, state, optimiser.epochs() > 0, seed);
            for (int e = 0; e < supervisedEpochs; e++) {
                advance(e, supervisedEpochs, progress -> last);
                state = LayerTraining.refit(new StandardChain(last, state, data.columns()), data, seed);
                report(optimiser.epochs() + e + 1);
            }
            if (optimiser.epochs() > 0 && last.encodesByCost()) {
                StandardChain chain = new StandardChain(last, state, data.columns());
                state = UnreachedCodes.broughtInside(chain.compiled(), data, chain.onData(data), seed);
            }
            if (optimiser.restarts() > 1) {
                // An epoch measures before it moves, so one more gives the objective of the final state.
                int count = Math.max(1, optimiser.epochs());
                objective = optimiser
                        .step(new Epoch(count - 1, count, progress -> last, state, data, seed, trainer))
                        .objective();
            }
            return new Trained(state, history.soFar(), objective);
        }

        private void advance(int index, int count, Scheduled<Pipeline> pipeline) {
            Step step = optimiser.step(new Epoch(
                    index, count, pipeline, state, data, Seeds.derive(seed, "epoch", history.size()), trainer));
            for (int b = 0; b < state.codebooks().size(); b++) {
                Matrix before = state.codebooks().get(b);
                StageResultChecks.checkMatrix(
                        optimiser, step.state().codebooks().get(b), before.rows(), before.columns());
            }
            if (!Double.isFinite(step.objective())
                    || !step.measures().values().stream().allMatch(Double::isFinite)) {
                throw new StageException(
                        optimiser,
                        "measured " + step.measures() + " in epoch " + history.size() + "; measures must be finite");
            }
            history.add(step.measures());
            state = step.state();
            objective = step.objective();
        }

        private void report(int epochs) {
            long each = optimiser.epochs() + (long) supervisedEpochs;
            monitor.accept(
                    new Progress(restart, checkpoint, best, restart * each + epochs, optimiser.restarts() * each));
        }
    }
}
