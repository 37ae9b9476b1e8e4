package fmc.compute.stats;

import fmc.api.data.Block;
import java.io.Serializable;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Function;

/**
 * What one owner has computed for each block, kept only while the block is in memory. Many threads may use it, and a copy
 * that is sent to another process starts empty.
 */
public final class BlockCache<T> implements Serializable {
    private static final long serialVersionUID = 1;
    private final transient Map<Block, T> values = Collections.synchronizedMap(new WeakHashMap<>());

    /** The value must not refer to its block, or neither would ever be dropped. */
    public T get(Block block, Function<Block, T> compute) {
        T value = values.get(block);
        if (value == null) {
            value = compute.apply(block);
            values.put(block, value);
        }
        return value;
    }

    private Object readResolve() {
        return new BlockCache<T>();
    }
}
