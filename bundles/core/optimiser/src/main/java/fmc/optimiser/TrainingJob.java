package fmc.optimiser;

import fmc.api.Matrix;
import fmc.api.Scheduled;
import fmc.api.Seeds;
import fmc.api.StageException;
import fmc.api.chain.CostEncoder;
import fmc.api.chain.LayerCoupling;
import fmc.api.chain.Pipeline;
import fmc.api.chain.WinnerTakeAll;
import fmc.api.data.Dataset;
import fmc.api.train.Epoch;
import fmc.api.train.Optimiser;
import fmc.api.train.Progress;
import fmc.api.train.State;
import fmc.api.train.Step;
import fmc.api.train.Trained;
import fmc.api.train.Trainer;
import fmc.api.train.Training;
import fmc.optimiser.chain.CompiledPipeline;
import fmc.optimiser.chain.StageChecks;
import fmc.optimiser.chain.UnreachedCodes;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One training job: its starts, their epochs, and any layer on top. */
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
        supervisedEpochs = training.pipeline().at(1).coupling() instanceof LayerCoupling layer
                        && layer.selfSupervised()
                        && optimiser.epochs() > 0
                ? layer.epochs()
                : 0;
        starts = new InitialStates(training);
    }

    Trained run(@Nullable Progress resume) {
        Trained best = resume == null ? null : resume.best();
        for (int restart = resume == null ? 0 : resume.restart(); restart < optimiser.restarts(); restart++) {
            Trained from = resume != null && restart == resume.restart()
                    ? resume.current()
                    : new Trained(starts.state(restart), List.of(), Double.NaN);
            Trained trained = new Attempt(restart, from, best).run();
            if (best == null || trained.objective() < best.objective()) {
                best = trained;
            }
        }
        return Objects.requireNonNull(best);
    }

    /** One start. */
    private final class Attempt {
        private final int restart;
        private final long seed;
        private final @Nullable Trained best;
        private final History history;
        private State state;
        private double objective;

        /** The last point from which a resumed run would do the same as this one. */
        private Trained checkpoint;

        Attempt(int restart, Trained from, @Nullable Trained best) {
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
            boolean annealed = training.pipeline().varies()
                    && training.pipeline().at(1).encoder() instanceof CostEncoder encoder
                    && !(encoder instanceof WinnerTakeAll);
            boolean mayStop = optimiser.tolerance() > 0
                    && !optimiser.scheduled()
                    && !training.pipeline().varies();
            for (int e = history.size(); e < optimiser.epochs(); e++) {
                double previous = objective;
                advance(e, optimiser.epochs(), training.pipeline());
                if (annealed && e + 1 < optimiser.epochs()) {
                    state = SymmetryBreaking.broken(state, starts.views(), Seeds.derive(seed, "symmetry", e));
                }
                if (mayStop && Math.abs(previous - objective) <= optimiser.tolerance() * Math.abs(previous)) {
                    break;
                }
                checkpoint = new Trained(state, history.soFar(), objective);
                report(e + 1);
            }
            Pipeline last = training.pipeline().at(1);
            state = LayerTraining.fit(trainer, training, state, optimiser.epochs() > 0, seed);
            for (int e = 0; e < supervisedEpochs; e++) {
                advance(e, supervisedEpochs, progress -> last);
                state = LayerTraining.refit(new CompiledPipeline(last, state, data.columns()), data, seed);
                report(optimiser.epochs() + e + 1);
            }
            if (optimiser.epochs() > 0 && last.encoder() instanceof CostEncoder) {
                state = UnreachedCodes.broughtInside(new CompiledPipeline(last, state, data.columns()), data, seed);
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
                StageChecks.checkGiven(optimiser, step.state().codebooks().get(b), before.rows(), before.columns());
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
