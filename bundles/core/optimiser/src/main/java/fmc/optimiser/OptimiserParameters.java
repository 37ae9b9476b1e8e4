package fmc.optimiser;

import fmc.api.chain.Pipeline;
import java.util.Optional;

/** The descriptions of the parameters that optimisers share. */
final class OptimiserParameters {
    static final String EPOCHS = "The passes over the rows; 0 only evaluates";
    static final String TOLERANCE =
            "Stop once an epoch changes the objective by less than this share; never at 0, or with a schedule";
    static final String RESTARTS =
            "Keep the best of this many starts; one that would repeat the first is a sample of rows instead";
    static final int MOST_EPOCHS = 1_000_000;
    static final int MOST_RESTARTS = 100_000;

    private OptimiserParameters() {}

    /** The objection of the optimisers that move reference vectors towards rows. */
    static Optional<String> needsCosts(Pipeline pipeline) {
        if (pipeline.encodesByCost()) {
            return Optional.empty();
        }
        return Optional.of("cannot train this encoder's own numbers; use the optimiser "
                + (pipeline.hasTable() ? "\"transition\"" : "\"gradient\""));
    }
}
