package fmc.study.run;

import fmc.api.Matrix;
import fmc.api.Scheduled;
import fmc.api.StageException;
import fmc.api.chain.Encoder;
import fmc.api.chain.Pipeline;
import fmc.api.chain.WinnerTakeAll;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Runner;
import fmc.api.train.Progress;
import fmc.api.train.Trained;
import fmc.compute.linalg.PrincipalAxes;
import fmc.contracts.charts.ChartInput;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Keeps the codebooks of some epochs of the best restart, for the charts that replay training and show annealing. */
final class CodebookSnapshots implements Consumer<Progress> {
    private static final int FRAMES = 200;
    private static final int MOST_CODES = 256;
    private static final int MOST_VALUES = 1 << 14;
    private static final int MOST_UNFOLDING = 2500;

    private final Scheduled<Pipeline> pipeline;
    private final int epochs;
    private final @Nullable RecordComponent annealed;
    private Restart best = new Restart(-1);
    private Restart current = new Restart(-1);

    private static final class Restart {
        final int number;
        final List<ChartInput.Snapshot> frames = new ArrayList<>();
        List<Map<String, Double>> history = List.of();

        Restart(int number) {
            this.number = number;
        }

        boolean ledTo(@Nullable Trained trained) {
            int last = history.size() - 1;
            return trained != null
                    && last >= 0
                    && last < trained.history().size()
                    && trained.history().get(last).equals(history.get(last));
        }
    }

    CodebookSnapshots(Scheduled<Pipeline> pipeline, int epochs) {
        this.pipeline = pipeline;
        this.epochs = epochs;
        annealed = pipeline.varies() && epochs > 1
                ? changingParameter(pipeline.at(0).encoder(), pipeline.at(1).encoder())
                : null;
    }

    private static @Nullable RecordComponent changingParameter(Encoder first, Encoder last) {
        if (first instanceof Record && !(first instanceof WinnerTakeAll)) {
            for (RecordComponent parameter : first.getClass().getRecordComponents()) {
                if (value(parameter, first) instanceof Double start && !start.equals(value(parameter, last))) {
                    return parameter;
                }
            }
        }
        return null;
    }

    private static @Nullable Object value(RecordComponent parameter, Encoder encoder) {
        try {
            return parameter.getAccessor().invoke(encoder);
        } catch (ReflectiveOperationException e) {
            throw new StageException(encoder, "does not give its parameter " + parameter.getName());
        }
    }

    @Override
    public void accept(Progress progress) {
        List<Matrix> codebooks = progress.current().state().codebooks();
        if (!showsSplits(codebooks.get(0)) && !showsUnfolding(codebooks)) {
            return;
        }
        if (progress.restart() != current.number) {
            best = current.ledTo(progress.best()) ? current : best;
            current = new Restart(progress.restart());
        }
        int done = progress.current().history().size();
        boolean due = done == 0 || done == epochs || (done - 1) % ((epochs - 1) / FRAMES + 1) == 0;
        if (due && (current.frames.isEmpty() || done > current.history.size())) {
            current.history = progress.current().history();
            current.frames.add(new ChartInput.Snapshot(done, codebooks.get(0)));
        }
    }

    private boolean showsSplits(Matrix codebook) {
        return annealed != null && codebook.rows() <= MOST_CODES && codebook.values().length <= MOST_VALUES;
    }

    private static boolean showsUnfolding(List<Matrix> codebooks) {
        return codebooks.size() == 1
                && codebooks.get(0).columns() <= 2
                && codebooks.get(0).rows() <= MOST_UNFOLDING;
    }

    ChartInput.TrainingHistory training(Trained trained) {
        Restart winner = current.ledTo(trained) ? current : best;
        List<ChartInput.Snapshot> frames = winner.ledTo(trained) ? winner.frames : List.of();
        return new ChartInput.TrainingHistory(
                trained.history(),
                annealing(frames),
                showsUnfolding(trained.state().codebooks()) ? frames : List.of());
    }

    /** Projects each codebook on the last one's first principal axis, so that a chart can show where codes split. */
    private List<ChartInput.AnnealingStep> annealing(List<ChartInput.Snapshot> frames) {
        List<ChartInput.Snapshot> shown = frames.stream()
                .filter(frame -> frame.epoch() > 0 && showsSplits(frame.codebook()))
                .toList();
        RecordComponent parameter = annealed;
        if (parameter == null || shown.size() < 2) {
            return List.of();
        }
        Matrix last = shown.get(shown.size() - 1).codebook();
        List<String> unnamed = Collections.nCopies(last.columns(), "");
        PrincipalAxes principal = PrincipalAxes.of(new Dataset(unnamed, Block.split(last, null), Runner.serial()), 1);
        List<ChartInput.AnnealingStep> steps = new ArrayList<>();
        for (ChartInput.Snapshot frame : shown) {
            Encoder encoder = pipeline.at((frame.epoch() - 1.0) / (epochs - 1)).encoder();
            steps.add(new ChartInput.AnnealingStep(
                    parameter.getName(),
                    (Double) Objects.requireNonNull(value(parameter, encoder)),
                    project(frame.codebook(), principal.mean(), principal.axes().row(0))));
        }
        return steps;
    }

    private static double[] project(Matrix codebook, double[] mean, double[] axis) {
        return Arrays.stream(codebook.toRows())
                .mapToDouble(w -> IntStream.range(0, w.length)
                        .mapToDouble(c -> (w[c] - mean[c]) * axis[c])
                        .sum())
                .toArray();
    }
}
