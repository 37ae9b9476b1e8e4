package fmc.optimiser;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.Pipeline;
import fmc.api.chain.SquaredError;
import fmc.api.data.Dataset;
import fmc.api.train.Epoch;
import fmc.api.train.Optimiser;
import fmc.api.train.Step;
import fmc.optimiser.chain.StandardChain;
import fmc.optimiser.costs.IndexAssignment;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/**
 * One batch epoch: assign each row to its best-matching code, then move each reference vector to the kernel-weighted
 * centroid of the rows. With no kernel this is Lloyd's k-means. Luttrell (1994), equations 21, 30 and 43.
 */
@Description("Encodes every row, then moves each reference vector to its centroid.")
public record Batch(
        @Param(value = OptimiserParameters.EPOCHS, otherwise = "50", min = 0, max = OptimiserParameters.MOST_EPOCHS)
        int epochs,

        @Param(value = OptimiserParameters.TOLERANCE, otherwise = "1e-6", min = 0)
        double tolerance,

        @Param(value = OptimiserParameters.RESTARTS, otherwise = "1", min = 1, max = OptimiserParameters.MOST_RESTARTS)
        int restarts,

        @Param(
                value =
                        "Whether each epoch also exchanges codes between cells wherever that lowers the distortion: the index assignment for a noisy channel",
                otherwise = "false")
        boolean reassign,

        @Param(
                value =
                        "Above 0, a Kohonen map with the Euclidean error ends with ten steps that fit it more closely. In them a row pulls its own code, and that code's nearest neighbour on the lattice with a weight that starts at this value",
                otherwise = "0",
                min = 0,
                max = 1)
        double refine,

        @Param(
                value =
                        "The start and every epoch but the last take a sample of about so many rows, drawn once, by their weights; left out, all the rows",
                otherwise = "null",
                min = 1000)
        @Nullable
        Integer sample,

        @Param(
                value =
                        "How far each epoch but the last moves a reference vector, as a multiple of the way to its centroid. Under the Euclidean error, about 1.8 halves the epochs that a quantiser needs",
                otherwise = "1",
                min = 1,
                below = 2)
        double overshoot)
        implements Optimiser {
    /** Moves each reference vector just to its centroid. */
    public Batch(
            int epochs, double tolerance, int restarts, boolean reassign, double refine, @Nullable Integer sample) {
        this(epochs, tolerance, restarts, reassign, refine, sample, 1);
    }

    @Override
    public Optional<String> objection(Pipeline pipeline) {

        if (reassign
                && !(pipeline.error() instanceof SquaredError
                        && !pipeline.isCoupled()
                        && !pipeline.decodesByAdding()
                        && pipeline.branches().stream()
                                .allMatch(branch -> branch.lattice().size() <= IndexAssignment.MOST_CODES))) {
            return Optional.of("\"reassign\" needs the error \"euclidean\", no coupling and at most "
                    + IndexAssignment.MOST_CODES + " codes; leave it out, and start the noise high with a schedule");
        }
        if (overshoot > 1 && (reassign || !(pipeline.error() instanceof SquaredError))) {
            return Optional.of("\"overshoot\" needs the error \"euclidean\", and no \"reassign\"; leave it out");
        }
        return OptimiserParameters.needsCosts(pipeline);
    }

    /** Refinement and the rows outside a sample come with the last epoch, so training may not stop before it. */
    @Override
    public boolean scheduled() {
        return refine > 0 || sample != null;
    }

    /** The rows for the start, and for every epoch but the last. */
    Dataset earlyRows(Dataset data) {
        return sample == null ? data : new EpochSample(sample).of(data);
    }

    @Override
    public Step step(Epoch epoch) {
        Pipeline pipeline = epoch.pipeline().at(epoch.progress());
        Dataset data = epoch.progress() < 1 ? earlyRows(epoch.data()) : epoch.data();
        StandardChain chain = new StandardChain(pipeline, epoch.state(), data.columns());
        Step step = chain.centroids(data, epoch.seed(), reassign, epoch.progress() < 1 ? overshoot : 1);
        if (refine == 0 || epoch.progress() < 1 || !MapRefinement.suits(chain)) {
            return step;
        }
        StandardChain ordered = new StandardChain(pipeline, step.state(), data.columns());
        return new Step(MapRefinement.of(ordered, data, refine), step.measures(), step.objective());
    }

    @Component
    @Stage(kind = Kind.OPTIMISER, type = "batch")
    public static final class Provider implements StageProvider {}
}
