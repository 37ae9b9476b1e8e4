package fmc.optimiser;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Schedule;
import fmc.api.Seeds;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.BregmanError;
import fmc.api.chain.Pipeline;
import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.MemoKey;
import fmc.api.train.Epoch;
import fmc.api.train.Optimiser;
import fmc.api.train.Step;
import fmc.compute.stats.WeightsAndGaps;
import fmc.optimiser.online.OnlineUpdater;
import fmc.optimiser.online.ShuffledWindows;
import java.util.Optional;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/**
 * One epoch of the online rule: present the rows one at a time, and move each reference vector a step towards each, w_j
 * += ε P(j|x) (x − w_j). With the encoder "nearest" this is Kohonen's rule. Luttrell (1994), equations 22, 31 and 46.
 */
@Description("Moves the reference vectors a step towards each row in turn.")
public record Online(
        @Param(value = OptimiserParameters.EPOCHS, otherwise = "20", min = 0, max = OptimiserParameters.MOST_EPOCHS)
        int epochs,

        @Param(
                value = "The rate that multiplies P(j|x); left out, it follows from step and the kernel's width",
                otherwise = "null",
                above = 0)
        @Nullable
        Schedule rate,

        @Param(
                value = "How far a typical winner moves towards a row, if rate is left out",
                otherwise = "{\"from\": 0.5, \"to\": 0.05}",
                above = 0,
                max = 1)
        Schedule step,

        @Param(value = "Whether each epoch takes the rows in a new random order", otherwise = "true")
        boolean shuffle,

        @Param(value = OptimiserParameters.TOLERANCE, otherwise = "0", min = 0)
        double tolerance,

        @Param(value = OptimiserParameters.RESTARTS, otherwise = "1", min = 1, max = OptimiserParameters.MOST_RESTARTS)
        int restarts)
        implements Optimiser {
    @Override
    public boolean scheduled() {
        return (rate == null ? step : rate).varies();
    }

    @Override
    public boolean isSequential() {
        return true;
    }

    @Override
    public Optional<String> objection(Pipeline pipeline) {
        if (pipeline.decodesByAdding()) {
            return Optional.of(
                    "moves each codebook alone, and a rotation is learned from all the rows at once; use the optimiser \"batch\"");
        }
        return pipeline.error() instanceof BregmanError
                ? OptimiserParameters.needsCosts(pipeline)
                : Optional.of(
                        "steps towards the mean of the rows, which is not this error's centroid; use the optimiser \"batch\"");
    }

    @Override
    public Step step(Epoch epoch) {
        Dataset data = epoch.data();
        Step before = epoch.chain().centroids(data, epoch.seed());
        SplittableRandom random = Seeds.stream(epoch.seed(), "online", 0);
        long rows = data.memo(new WeightedRowCount(), () -> (long) data.sum(1, Online::countWeightedRows)[0]);
        int batchRows = (int) Math.max(1, Math.min(Block.ROWS, rows / 16));
        OnlineUpdater updater = new OnlineUpdater(
                data,
                epoch.pipeline().at(epoch.progress()),
                epoch.state(),
                WeightsAndGaps.of(data).weight() / (double) rows,
                random);
        long presented = epoch.index() * rows;
        for (ShuffledWindows windows = new ShuffledWindows(data, ShuffledWindows.VALUES, shuffle ? random : null);
                windows.hasNext(); ) {
            ShuffledWindows.Window window = windows.next();
            int count = window.order().length;
            long start = presented;
            data.runner()
                    .inOrder(
                            (count + batchRows - 1) / batchRows,
                            i -> {
                                int to = Math.min(count, (i + 1) * batchRows);
                                // The first run of all is at 0, and the last at 1.
                                long past = start + (long) i * batchRows;
                                long ahead = epoch.count() * rows - start - to;
                                double progress = ahead == 0 ? 1 : (double) past / (double) (past + ahead);
                                return updater.prepare(
                                        epoch.pipeline().at(progress),
                                        peak -> rate == null ? step.at(progress) / peak : rate.at(progress),
                                        window,
                                        i * batchRows,
                                        to);
                            },
                            updater::present);
            presented += count;
        }
        return new Step(epoch.state().withCodebooks(updater.codebooks()), before.measures(), before.objective());
    }

    private record WeightedRowCount() implements MemoKey<Long> {}

    private static void countWeightedRows(double[] count, Block block) {
        for (int r = 0; r < block.rows(); r++) {
            count[0] += block.weight(r) > 0 ? 1 : 0;
        }
    }

    @Component
    @Stage(kind = Kind.OPTIMISER, type = "online")
    public static final class Provider implements StageProvider {}
}
