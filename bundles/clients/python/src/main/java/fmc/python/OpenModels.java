package fmc.python;

import fmc.api.run.Fit;
import fmc.api.run.Model;
import fmc.contracts.memory.MemoryBudget;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The models that Python refers to, by the numbers that it gave them. This is a cache: Python has each model's bytes, and
 * sends them again when one has been dropped.
 */
final class OpenModels {
    private static final int MOST_MODELS = 256;
    private static final long MOST_GARBAGE = 192 << 20;

    /** From the one that was used longest ago. */
    private final Map<Long, Entry> entries = new LinkedHashMap<>(MOST_MODELS, 1, true);

    /** The bytes that outlived the last collection. */
    private long alive;

    /** A model, with the session that it needs. One that was trained here keeps its rows for a report, while they fit. */
    static final class Entry {
        final PluginSession session;
        final Model model;
        private final long rowBytes;

        @Nullable
        Fit fit;

        Entry(PluginSession session, Model model, @Nullable Fit fit, long rowBytes) {
            this.session = session;
            this.model = model;
            this.fit = fit;
            this.rowBytes = rowBytes;
        }

        private long heldBytes() {
            return fit == null ? 0 : rowBytes;
        }
    }

    @Nullable
    Entry get(long id) {
        return entries.get(id);
    }

    void put(long id, Entry entry) {
        remove(id);
        entries.put(id, entry);
        if (entries.size() > MOST_MODELS) {
            remove(entries.keySet().iterator().next());
        }
    }

    void remove(long id) {
        Entry entry = entries.remove(id);
        if (entry != null) {
            entry.session.close();
        }
    }

    /** Lets go of a fit's rows, and keeps its model. */
    void dropRows(long id) {
        Entry entry = entries.get(id);
        if (entry != null) {
            entry.fit = null;
        }
    }

    /**
     * Lets go of earlier fits' rows, oldest first, until they and so many new bytes take an eighth of the heap at most.
     * Python starts the JVM with a large heap, so that no full collection interrupts a fit. Collecting here, when little is
     * alive, lets new rows reuse the memory of old ones.
     */
    void makeRoom(long bytes) {
        long excess = bytes
                + entries.values().stream().mapToLong(Entry::heldBytes).sum()
                - MemoryBudget.current().heapBytes() / 8;
        for (Iterator<Entry> oldest = entries.values().iterator(); excess > 0 && oldest.hasNext(); ) {
            Entry entry = oldest.next();
            excess -= entry.heldBytes();
            entry.fit = null;
        }
        if (used() - alive > MOST_GARBAGE) {
            System.gc();
            alive = used();
        }
    }

    private static long used() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
