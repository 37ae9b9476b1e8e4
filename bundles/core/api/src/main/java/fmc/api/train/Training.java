package fmc.api.train;

import fmc.api.Matrix;
import fmc.api.Scheduled;
import fmc.api.chain.Branch;
import fmc.api.chain.Pipeline;
import fmc.api.data.Dataset;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** One job for the {@link Trainer}; the data is already transformed. */
public record Training(Scheduled<Pipeline> pipeline, Optimiser optimiser, Dataset data, long seed, Units units) {
    /** Brings vectors that a user gave into the transformed space. */
    @ConsumerType
    @FunctionalInterface
    public interface Units {
        /** The branch's transformed columns of vectors in the data's units; by position if they have no names. */
        Matrix transformed(Branch branch, Matrix vectors, List<String> names);
    }
}
