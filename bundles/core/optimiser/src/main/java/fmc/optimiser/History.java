package fmc.optimiser;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** The measures of each epoch so far. It only grows, so each progress report can share it without a copy. */
final class History {
    private Object[] entries;
    private int size;

    History(List<Map<String, Double>> earlier) {
        entries = earlier.toArray();
        size = entries.length;
    }

    int size() {
        return size;
    }

    void add(Map<String, Double> entry) {
        if (size == entries.length) {
            entries = Arrays.copyOf(entries, 2 * size + 16);
        }
        entries[size++] = entry;
    }

    @SuppressWarnings("unchecked") // Only entries are ever stored.
    List<Map<String, Double>> soFar() {
        return Collections.unmodifiableList(
                (List<Map<String, Double>>) (List<?>) Arrays.asList(entries).subList(0, size));
    }
}
