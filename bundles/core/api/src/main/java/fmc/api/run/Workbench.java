package fmc.api.run;

import org.osgi.annotation.versioning.ProviderType;

/**
 * The service behind the command line.
 *
 * <pre>{@code
 * try (Session session = workbench.open()) {
 *     String json = "{\"pipeline\": {\"lattice\": {\"type\": \"hex\", \"shape\": [10, 10]}}}";
 *     Model model = session.train(Experiment.of(json), rows);
 *     int[] codes = model.encode(rows).codes()[0];
 * }
 * }</pre>
 */
@ProviderType
public interface Workbench {
    /** Starts a session on the stages that are installed now. The number of threads never changes a result. */
    default Session open(int threads) {
        return open(threads, Fence.NONE);
    }

    /** Starts a session that refuses every path outside a fence, also in an experiment, a pattern or a model. */
    Session open(int threads, Fence fence);

    /** Starts a session on all cores. */
    default Session open() {
        return open(Runtime.getRuntime().availableProcessors());
    }
}
