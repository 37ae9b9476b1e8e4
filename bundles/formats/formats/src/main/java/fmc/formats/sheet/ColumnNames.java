package fmc.formats.sheet;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Column names. */
public final class ColumnNames {
    private ColumnNames() {}

    /** x0, x1 and so on. */
    public static List<String> positional(int count) {
        return distinct(Collections.nCopies(count, ""));
    }

    /** Where each of some names is among others, which are distinct, or −1. */
    public static int[] indices(List<String> names, List<String> among) {
        Map<String, Integer> indices = new HashMap<>();
        among.forEach(name -> indices.put(name, indices.size()));
        return names.stream().mapToInt(name -> indices.getOrDefault(name, -1)).toArray();
    }

    /** The names, with a blank one named by its position, and a repeat numbered: a, a.1, a.2. */
    public static List<String> distinct(List<String> names) {
        Set<String> given = new HashSet<>(names);
        Set<String> used = new LinkedHashSet<>();
        Map<String, Integer> repeats = new HashMap<>();
        for (String name : names) {
            String stem = name.isEmpty() ? "x" + used.size() : name;
            String free = stem;
            while (used.contains(free) || (given.contains(free) && !free.equals(name))) {
                free = stem + "." + repeats.merge(stem, 1, Integer::sum);
            }
            used.add(free);
        }
        return new IndexedNames(List.copyOf(used));
    }
}
