package fmc.study.run;

import fmc.api.Matrix;
import fmc.api.Scheduled;
import fmc.api.StageException;
import fmc.api.chain.Encoder;
import fmc.api.chain.Pipeline;
import fmc.api.chain.WinnerTakeAll;
import fmc.api.train.Progress;
import fmc.api.train.Trained;
import fmc.contracts.charts.ChartInput;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps some of the codebooks that the winning start passes through, where a chart can show them. */
final class CodebookSnapshots implements Consumer<Progress> {
    private static final int FRAMES = 200;
    private static final int MOST_CODES = 256;
    private static final int MOST_VALUES = 1 << 14;
    private static final int MOST_UNFOLDING = 2500;

    private final Scheduled<Pipeline> pipeline;
    private final int epochs;
    private final @Nullable RecordComponent annealed;
    private Start best = new Start(-1);
    private Start current = new Start(-1);

    private static final class Start {
        final int number;
        final List<ChartInput.Frame> frames = new ArrayList<>();
        List<Map<String, Double>> history = List.of();

        Start(int number) {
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
                ? changing(pipeline.at(0).encoder(), pipeline.at(1).encoder())
                : null;
    }

    private static @Nullable RecordComponent changing(Encoder first, Encoder last) {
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
            current = new Start(progress.restart());
        }
        int done = progress.current().history().size();
        boolean due = done == 0 || done == epochs || (done - 1) % ((epochs - 1) / FRAMES + 1) == 0;
        if (due && (current.frames.isEmpty() || done > current.history.size())) {
            current.history = progress.current().history();
            current.frames.add(new ChartInput.Frame(done, codebooks.get(0)));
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

    ChartInput.Course course(Trained trained) {
        Start winner = current.ledTo(trained) ? current : best;
        List<ChartInput.Frame> frames = winner.ledTo(trained) ? winner.frames : List.of();
        List<ChartInput.Moment> moments = new ArrayList<>();
        for (ChartInput.Frame frame : frames) {
            if (annealed != null && frame.epoch() > 0 && showsSplits(frame.codebook())) {
                Encoder encoder =
                        pipeline.at((frame.epoch() - 1.0) / (epochs - 1)).encoder();
                moments.add(new ChartInput.Moment(
                        annealed.getName(),
                        (Double) Objects.requireNonNull(value(annealed, encoder)),
                        frame.codebook()));
            }
        }
        return new ChartInput.Course(
                trained.history(), moments, showsUnfolding(trained.state().codebooks()) ? frames : List.of());
    }
}
