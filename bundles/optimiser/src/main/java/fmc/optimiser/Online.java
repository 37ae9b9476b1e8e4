package fmc.optimiser;

import fmc.api.Description;
import fmc.api.InputException;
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
import fmc.api.train.Epoch;
import fmc.api.train.Optimiser;
import fmc.api.train.Step;
import fmc.compute.Coverage;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** w_j += ε P(j|x) (x − w_j) [22, 31, 46]. */
@Description("Moves the reference vectors a step towards each row in turn.")
public record Online(
        @Param(value = Settings.EPOCHS, otherwise = "20", min = 0, max = Settings.MOST_EPOCHS)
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

        @Param(value = Settings.TOLERANCE, otherwise = "0", min = 0)
        double tolerance,

        @Param(value = Settings.RESTARTS, otherwise = "1", min = 1, max = Settings.MOST_RESTARTS)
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
        return pipeline.error() instanceof BregmanError
                ? Settings.needsCosts(pipeline)
                : Optional.of(
                        "steps towards the mean of the rows, which is not this error's centroid; use the optimiser \"batch\"");
    }

    @Override
    public Step step(Epoch epoch) {
        Dataset data = epoch.data();
        if (data.rows() > Integer.MAX_VALUE - 8) {
            throw new InputException("optimiser", "cannot order " + data.rows() + " rows; use \"batch\"");
        }
        Step before = epoch.chain().centroids(data, epoch.seed());
        SplittableRandom random = Seeds.stream(epoch.seed(), "online", 0);
        int[] order = order(data, random);
        int run = Math.max(1, Math.min(Block.ROWS, order.length / 16));
        int runs = (order.length + run - 1) / run;
        Presenter presenter =
                new Presenter(data, epoch.state(), Coverage.of(data).weight() / order.length, random);
        for (int i = 0; i < runs; i++) {
            long last = (long) epoch.count() * runs - 1;
            double progress = last == 0 ? 1 : (double) ((long) epoch.index() * runs + i) / last;
            presenter.wire(epoch.pipeline().at(progress));
            presenter.present(
                    order,
                    i * run,
                    Math.min(order.length, (i + 1) * run),
                    peak -> rate == null ? step.at(progress) / peak : rate.at(progress));
        }
        return new Step(epoch.state().withCodebooks(presenter.codebooks()), before.measures(), before.objective());
    }

    /** The rows that have any weight. */
    private int[] order(Dataset data, RandomGenerator random) {
        int[] order = IntStream.range(0, (int) data.rows())
                .filter(row -> data.weight(row) > 0)
                .toArray();
        for (int i = order.length - 1; shuffle && i > 0; i--) {
            int other = random.nextInt(i + 1);
            int held = order[i];
            order[i] = order[other];
            order[other] = held;
        }
        return order;
    }

    @Component
    @Stage(kind = Kind.OPTIMISER, type = "online")
    public static final class Provider implements StageProvider {}
}
