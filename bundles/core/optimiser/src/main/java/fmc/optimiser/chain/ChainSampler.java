package fmc.optimiser.chain;

import fmc.api.InputException;
import fmc.api.Seeds;
import fmc.api.chain.Tuples;
import fmc.api.data.Dataset;
import fmc.api.data.Recipe;
import fmc.api.train.Sampler;
import fmc.compute.stats.WeightsAndGaps;
import fmc.optimiser.costs.AssignmentList;
import fmc.optimiser.costs.BayesDecoder;
import fmc.optimiser.epoch.PipelineOnData;
import fmc.optimiser.pipeline.CompiledBranch;
import fmc.optimiser.pipeline.CompiledCoupling;
import fmc.optimiser.pipeline.CompiledPipeline;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/**
 * Draws round trips and Gibbs steps from the folded chain x → k → j → x′, where k and j hold a code for each branch.
 */
final class ChainSampler implements Sampler {
    private final CompiledPipeline compiled;
    private final List<Dataset> parts;
    private final BayesDecoder decoder;
    private final Tuples sent;
    private final Tuples received;

    /** A soft encoder's list is as long as its sharpness makes it, so one that may not fit is tried. */
    static void check(CompiledPipeline compiled, Dataset data, Recipe<PipelineOnData> recipe) {
        checkQuickly(compiled, data);
        double perRow =
                compiled.pipeline().isWinnerTakeAll() ? 1 : compiled.tuples().count();
        if (perRow * (double) data.rows() > AssignmentList.MOST) {
            listing(recipe.make());
        }
    }

    private static void checkQuickly(CompiledPipeline compiled, Dataset data) {
        data.requireInMemory("", "Bayes' decoder returns any row, so it", "sample from fewer rows");
        if (!compiled.isListable()) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "Bayes' decoder lists every tuple of codes, and these branches have more than %,d; sample a model with smaller ones",
                    CompiledCoupling.MOST_TUPLES));
        }
        if (WeightsAndGaps.of(data).gaps()) {
            throw new InputException(
                    "a round trip returns a whole row, and the data has missing values; sample rows that have none");
        }
    }

    ChainSampler(CompiledPipeline compiled, Dataset data, Recipe<PipelineOnData> recipe) {
        checkQuickly(compiled, data);
        this.compiled = compiled;
        parts = recipe.make().distinctParts();
        decoder = new BayesDecoder(listing(recipe.make()), compiled.joint());
        sent = compiled.tuples();
        received = Tuples.of(
                compiled.branches().stream().map(CompiledBranch::receiver).toList());
    }

    /** Every row's tuples of codes. */
    private static AssignmentList listing(PipelineOnData onData) {
        Tuples tuples = onData.compiled().tuples();
        AssignmentList all = new AssignmentList((int) tuples.count());
        onData.data()
                .inOrder(
                        block -> {
                            AssignmentList own = new AssignmentList((int) tuples.count());
                            onData.list(tuples, block, own::add);
                            return own;
                        },
                        all::addAll);
        return all;
    }

    @Override
    public Stream<Trip> roundTrips(long seed) {
        SplittableRandom random = Seeds.stream(seed, "round trips", 0);
        return Stream.generate(() -> from(decoder.drawRow(random), true, random));
    }

    @Override
    public Stream<Trip> gibbs(long seed, boolean randomOrder) {
        SplittableRandom random = Seeds.stream(seed, "gibbs", 0);
        return Stream.iterate(
                from(decoder.drawRow(random), true, random),
                last -> randomOrder && random.nextBoolean()
                        ? trip(
                                last.returned(),
                                last.codes(),
                                last.received(),
                                decoder.decode(received.index(last.received()), random))
                        : from(last.returned(), !randomOrder, random));
    }

    private Trip from(long row, boolean andBack, RandomGenerator random) {
        int code = decoder.encode(row, random);
        int state = decoder.transmit(code, random);
        return trip(row, sent.codes(code), received.codes(state), andBack ? decoder.decode(state, random) : row);
    }

    private Trip trip(long row, int[] codes, int[] states, long returned) {
        double error = 0;
        for (Dataset part : parts) {
            error += compiled.pipeline().error().between(part.row(row), part.row(returned));
        }
        return new Trip(row, codes, states, returned, error);
    }
}
