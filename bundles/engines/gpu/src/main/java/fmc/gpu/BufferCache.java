package fmc.gpu;

import fmc.gpu.opencl.Device;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps uploads on the device, within a budget. Each is a numbered part of some owner, such as a data set. Other owners' parts
 * give way to a new one, the longest unused first. An owner's own parts do not, so a pass over more rows than fit still finds
 * most of them there. What finds no room is uploaded for one use.
 */
final class BufferCache implements AutoCloseable {
    private final Device device;
    private final long budget;

    /** The most recently used comes last. */
    private final List<Entry> entries = new ArrayList<>();

    private long held;

    /** The budget is in 32-bit words. */
    BufferCache(Device device, long budget) {
        this.device = device;
        this.budget = budget;
    }

    /** A buffer that stays until this is closed. */
    final class Entry implements AutoCloseable {
        private final WeakReference<Object> owner;
        private final int part;
        private final long words;
        private int users;
        private Device.@Nullable Buffer buffer;

        private Entry(Object owner, int part, long words) {
            this.owner = new WeakReference<>(owner);
            this.part = part;
            this.words = words;
        }

        /** The buffer, which is filled if it is new. */
        synchronized Device.Buffer filled(Consumer<Device.Buffer> fill) {
            if (buffer == null) {
                Device.Buffer made = device.allocate(words);
                try {
                    fill.accept(made);
                } catch (RuntimeException | Error e) {
                    made.close();
                    throw e;
                }
                buffer = made;
            }
            return buffer;
        }

        private synchronized void free() {
            if (buffer != null) {
                buffer.close();
                buffer = null;
            }
        }

        @Override
        public void close() {
            release(this);
        }
    }

    /** Owners are told apart by identity, and are not kept alive. */
    synchronized Entry take(Object owner, int part, long words) {
        Entry entry = entries.stream()
                .filter(kept -> kept.owner.refersTo(owner) && kept.part == part)
                .findFirst()
                .orElse(null);
        if (entry != null) {
            entries.remove(entry);
            entries.add(entry);
        } else {
            entry = new Entry(owner, part, words);
            makeRoom(owner, words);
            if (held + words <= budget) {
                held += words;
                entries.add(entry);
            }
        }
        entry.users++;
        return entry;
    }

    private void makeRoom(Object owner, long words) {
        for (Iterator<Entry> all = entries.iterator(); all.hasNext(); ) {
            Entry entry = all.next();
            if (entry.users == 0
                    && (entry.owner.refersTo(null) || (held + words > budget && !entry.owner.refersTo(owner)))) {
                all.remove();
                held -= entry.words;
                entry.free();
            }
        }
    }

    private synchronized void release(Entry entry) {
        if (--entry.users == 0 && !entries.contains(entry)) {
            entry.free();
        }
    }

    @Override
    public synchronized void close() {
        entries.stream().filter(entry -> entry.users == 0).forEach(Entry::free);
        entries.clear();
    }
}
