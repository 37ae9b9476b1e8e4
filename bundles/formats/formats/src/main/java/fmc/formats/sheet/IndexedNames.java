package fmc.formats.sheet;

import java.util.AbstractList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** Distinct names, any of which is found at once. Sparse rows have too many columns to search the list for each. */
final class IndexedNames extends AbstractList<String> implements RandomAccess {
    private final List<String> names;
    private @Nullable Map<Object, Integer> indices;

    IndexedNames(List<String> names) {
        this.names = names;
    }

    @Override
    public String get(int index) {
        return names.get(index);
    }

    @Override
    public int size() {
        return names.size();
    }

    @Override
    public synchronized int indexOf(Object name) {
        if (indices == null) {
            indices = new HashMap<>();
            for (String own : names) {
                indices.put(own, indices.size());
            }
        }
        return indices.getOrDefault(name, -1);
    }

    @Override
    public boolean contains(Object name) {
        return indexOf(name) >= 0;
    }
}
