package fmc.launch.spark;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;

/** The executor that holds each partition of a table, and of the data sets derived from it. */
final class PartitionLocations implements Serializable {
    private static final long serialVersionUID = 1;

    /** Empty for a partition without one. */
    private final String[] places;

    PartitionLocations(int partitions) {
        places = new String[partitions];
        Arrays.fill(places, "");
    }

    synchronized String of(int partition) {
        return partition < places.length ? places[partition] : "";
    }

    boolean isElsewhere(int partition, String executor) {
        return !of(partition).isEmpty() && !of(partition).endsWith("_" + executor);
    }

    /** Shares the partitions out by cores, moving only those whose executor is gone or has more than its share. */
    synchronized void balance(Map<String, Integer> cores) {
        double perCore = (double) places.length
                / cores.values().stream().mapToInt(Integer::intValue).sum();
        Map<String, Integer> loads = new HashMap<>();
        for (int p = 0; p < places.length; p++) {
            if (loads.getOrDefault(places[p], 0) < Math.ceil(perCore) * cores.getOrDefault(places[p], 0)) {
                loads.merge(places[p], 1, Integer::sum);
            } else {
                places[p] = "";
            }
        }
        for (int p = 0; p < places.length && !cores.isEmpty(); p++) {
            if (places[p].isEmpty()) {
                places[p] = Collections.min(
                                cores.entrySet(),
                                Comparator.comparingDouble(executor ->
                                        (loads.getOrDefault(executor.getKey(), 0) + 1.0) / executor.getValue()))
                        .getKey();
                loads.merge(places[p], 1, Integer::sum);
            }
        }
    }
}
