package fmc.api.data;

import java.io.Serializable;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Values that are computed when first asked for. Threads that ask at once may each compute one, but all get the same.
 */
final class Memos implements Serializable {
    private static final long serialVersionUID = 1;
    private final Map<Class<?>, Object> byType = new ConcurrentHashMap<>(4);
    private final Map<MemoKey<?>, Object> byKey = new ConcurrentHashMap<>(2);

    <T> T get(Class<T> type, Supplier<T> compute) {
        Object known = byType.get(type);
        return type.cast(known != null ? known : keep(byType, type, compute.get()));
    }

    @SuppressWarnings("unchecked") // Only a T is ever put under a MemoKey<T>.
    <T> T get(MemoKey<T> key, Supplier<T> compute) {
        Object known = byKey.get(key);
        if (known == null && key.replacesOthers()) {
            byKey.keySet().removeIf(other -> other.getClass() == key.getClass() && !other.equals(key));
        }
        return (T) (known != null ? known : keep(byKey, key, compute.get()));
    }

    private static <K> Object keep(Map<K, Object> values, K key, Object value) {
        return Objects.requireNonNullElse(values.putIfAbsent(key, value), value);
    }
}
