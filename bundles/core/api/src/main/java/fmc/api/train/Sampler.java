package fmc.api.train;

import java.util.stream.Stream;
import org.osgi.annotation.versioning.ProviderType;

/** Draws from the folded chain x → k → j → x′. Both streams are endless, and repeat for a seed. */
@ProviderType
public interface Sampler {
    /** Independent round trips, each from a row drawn by weight. Their mean error is the folded distortion. */
    Stream<Trip> roundTrips(long seed);

    /**
     * The Gibbs chain, whose stationary law is p(x) P(j|x). In turn, each step is a round trip from the last one's end;
     * in random order, it redraws either the codes or the row. The chain's state is (returned, received).
     */
    Stream<Trip> gibbs(long seed, boolean randomOrder);

    /**
     * One draw.
     *
     * @param row x, by its index in the data
     * @param codes k, per branch
     * @param received j, per branch
     * @param returned x′, by its index in the data
     * @param error d(x, x′)
     */
    record Trip(long row, int[] codes, int[] received, long returned, double error) {}
}
