package fmc.optimiser.chain;

import fmc.api.InputException;
import fmc.api.Seeds;
import fmc.api.chain.Tuples;
import fmc.api.chain.WinnerTakeAll;
import fmc.api.data.Dataset;
import fmc.api.train.Sampler;
import fmc.compute.Coverage;
import fmc.optimiser.measure.BayesDecoder;
import fmc.optimiser.measure.Listing;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Samples the whole folded chain, over tuples of codes. */
final class RoundTrips implements Sampler {
    private final Network network;
    private final List<Dataset> parts;
    private final BayesDecoder decoder;
    private final Tuples sent;
    private final Tuples received;

    /** A soft encoder's list is as long as its sharpness makes it, so one that may not fit is tried. */
    static void check(Network network, Dataset data) {
        checkQuickly(network, data);
        double perRow = network.pipeline().encoder() instanceof WinnerTakeAll
                ? 1
                : Limb.tuples(network.limbs()).count();
        if (perRow * (double) data.rows() > Listing.MOST) {
            listing(network, data);
        }
    }

    private static void checkQuickly(Network network, Dataset data) {
        data.requireInMemory("", "Bayes' decoder returns any row, so it", "sample from fewer rows");
        if (!network.isListable()) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "Bayes' decoder lists every tuple of codes, and these branches have more than %,d; sample a model with smaller ones",
                    Link.MOST_TUPLES));
        }
        if (Coverage.of(data).gaps()) {
            throw new InputException(
                    "a round trip returns a whole row, and the data has missing values; sample rows that have none");
        }
    }

    RoundTrips(Network network, Dataset data) {
        checkQuickly(network, data);
        this.network = network;
        parts = network.on(data).parts();
        decoder = new BayesDecoder(listing(network, data), network.joint());
        sent = Limb.tuples(network.limbs());
        received = Tuples.of(network.limbs().stream().map(Limb::receiver).toList());
    }

    /** Every row's tuples of codes. */
    private static Listing listing(Network network, Dataset data) {
        Tuples tuples = Limb.tuples(network.limbs());
        Bound on = network.on(data);
        Listing all = new Listing((int) tuples.count());
        data.inOrder(
                block -> {
                    Listing own = new Listing((int) tuples.count());
                    on.list(tuples, block, own::add);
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
            error += network.pipeline().error().between(part.row(row), part.row(returned));
        }
        return new Trip(row, codes, states, returned, error);
    }
}
