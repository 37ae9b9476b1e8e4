package fmc.local;

import fmc.api.data.Durable;
import fmc.api.data.Locker;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Keeps blocks' cached arrays in a scratch file. Each goes back to the place that it had, if it still fits. */
final class DiskLocker implements Locker {
    /** About what a shelf takes of the heap, in bytes. */
    private static final int SHELF = 200;

    private final ScratchFile file;
    private final long most;
    private final Map<Place, Shelf> shelves = new ConcurrentHashMap<>();

    /** It takes about so many bytes of the heap at most, and forgets what comes after. */
    DiskLocker(ScratchFile file, long room) {
        this.file = file;
        most = room / SHELF;
    }

    private record Place(int block, Object key) {}

    private final class Shelf {
        private long at;
        private long size;
        private Class<?>[] types = {};
        private int[] lengths = {};
        private @Nullable Durable owner;

        synchronized @Nullable Durable take() {
            Durable taken = owner;
            owner = null;
            if (taken != null) {
                Object[] arrays = new Object[types.length];
                Arrays.setAll(arrays, a -> Array.newInstance(types[a], lengths[a]));
                file.read(at, arrays);
                taken.restore(arrays);
            }
            return taken;
        }

        synchronized void put(Durable value) {
            owner = null;
            Object[] arrays = value.release();
            types = new Class<?>[arrays.length];
            lengths = new int[arrays.length];
            Arrays.setAll(types, a -> arrays[a].getClass().getComponentType());
            Arrays.setAll(lengths, a -> Array.getLength(arrays[a]));
            if (ScratchFile.bytes(arrays) > size) {
                size = ScratchFile.bytes(arrays);
                at = file.append(arrays);
            } else {
                file.write(at, arrays);
            }
            owner = value;
        }
    }

    @Override
    public @Nullable Durable take(int block, Object key) {
        Shelf shelf = shelves.get(new Place(block, key));
        return shelf == null ? null : shelf.take();
    }

    @Override
    public void put(int block, Object key, Durable value) {
        Shelf shelf =
                shelves.computeIfAbsent(new Place(block, key), place -> shelves.size() < most ? new Shelf() : null);
        if (shelf != null) {
            shelf.put(value);
        }
    }
}
