package fmc.contracts.charts;

import com.google.gson.JsonObject;
import fmc.api.Matrix;
import fmc.api.codes.Codebook;
import fmc.api.data.BlockFunction;
import fmc.api.data.Dataset;
import fmc.api.train.FoldedChain;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * All that the charts are drawn from: a model, its training and its rows, as far as they are known.
 *
 * @param facts its {@code name} and resolved {@code experiment}, and any of {@code files}, {@code rows}, {@code
 *     metrics}, {@code notes} and {@code expect}
 * @param columns the transformed columns
 * @param codebooks one per branch
 * @param inDataUnits whether the codebooks are in the data's units
 * @param toDataUnits inverts the transforms on vectors of all the transformed columns, as far as they have inverses
 * @param titles what to call the columns whose names do not say what they measure
 * @param purities per branch, the share of each reference vector's rows that have its label; empty without labels
 * @param clusters the cluster of each reference vector; empty if there are none
 * @param clusterNames each cluster's name, which may be empty; none if no cluster has one
 * @param rows null for a model without data
 * @param groups null for a model without data, and during training
 */
public record ChartInput(
        JsonObject facts,
        FoldedChain chain,
        List<String> columns,
        List<Codebook> codebooks,
        boolean inDataUnits,
        UnaryOperator<Matrix> toDataUnits,
        Map<String, String> titles,
        List<double[]> purities,
        int[] clusters,
        List<String> clusterNames,
        TrainingHistory training,
        @Nullable Rows rows,
        @Nullable GroupStatistics groups) {

    /** Whether training is still going on. */
    public boolean isLive() {
        return rows != null && groups == null;
    }

    /** The titles of some columns. */
    public List<String> titled(List<String> names) {
        return names.stream().map(name -> titles.getOrDefault(name, name)).toList();
    }

    /** Rows before and after the transforms, and the means to transform others. */
    public record Rows(Dataset raw, Dataset transformed, UnaryOperator<Dataset> transform) {}

    /**
     * How training went.
     *
     * @param history the measures of each epoch
     * @param annealingSteps some of the epochs, in order, if the encoder was annealed
     * @param frames some of the epochs, in order, if there is one small codebook of one or two columns
     */
    public record TrainingHistory(
            List<Map<String, Double>> history, List<AnnealingStep> annealingSteps, List<Snapshot> frames) {
        public static final TrainingHistory UNKNOWN = new TrainingHistory(List.of(), List.of());

        public TrainingHistory(List<Map<String, Double>> history, List<AnnealingStep> annealingSteps) {
            this(history, annealingSteps, List.of());
        }
    }

    /** The codebook after so many epochs. */
    public record Snapshot(int epoch, Matrix codebook) {}

    /**
     * The first branch after an epoch of annealing.
     *
     * @param value the annealed parameter's value in that epoch
     * @param positions where each reference vector lies along the final codebook's first principal axis
     */
    public record AnnealingStep(String parameter, double value, double[] positions) {}

    /** Statistics of the rows in each group. A group is a cluster, or a reference vector if there are no clusters. */
    @ProviderType
    public interface GroupStatistics {
        /** How many rows each reference vector has. */
        long[] counts(int branch);

        /** The total weight of each reference vector's rows. */
        double[] weights(int branch);

        /** A row for each group: the weighted median of each column, in the data's units. */
        Matrix medians(int branch);

        /** The group of each row in a block of the transformed rows, or −1. */
        BlockFunction<int[]> groupsOf(int branch);

        /** The number of rows, by file and then by group. */
        long[][] fileCounts(int branch);

        /** How the groups' rows lie in time, if they have dates or an order, and there is one codebook. */
        Optional<TimeStatistics> inTime();
    }
}
