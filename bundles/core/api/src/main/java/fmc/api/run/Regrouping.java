package fmc.api.run;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A change to a trained model's clusters, for {@link Session#regroup}. The codes stay as they are. */
public sealed interface Regrouping {
    /**
     * Groups the codes anew, by the model's own clusterer. A model that has none, or whose clusters were edited, takes
     * the one that {@code fmc train} uses. The new clusters have no names.
     *
     * @param count how many clusters; 0 lets the clusterer choose, and null keeps its setting
     * @param settings changes under {@code clusters}, as in {@link Experiment#settings()}
     */
    record Anew(@Nullable Integer count, List<String> settings) implements Regrouping {}

    /**
     * Edits the clusters that there are. Each is given by its number or its name, as they are before the edit.
     * Clusters that end with one name are merged, and those that remain are numbered from 0 in their old order.
     *
     * @param moves the cluster that some codes go to; a name that no cluster has makes a new one
     * @param merges each list becomes one cluster, which keeps the first name among them
     * @param names new names; an empty one takes a name away
     */
    record Edit(Map<Integer, String> moves, List<List<String>> merges, Map<String, String> names)
            implements Regrouping {}
}
