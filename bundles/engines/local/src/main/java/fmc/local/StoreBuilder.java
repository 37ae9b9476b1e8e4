package fmc.local;

import fmc.api.data.Block;
import fmc.api.data.LocalStore;
import fmc.api.data.Runner;
import fmc.api.data.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes a data set's blocks in order. It keeps them in memory until they would crowd the heap, and then all on disk. */
final class StoreBuilder implements Consumer<Block> {
    /** The share of the heap that may be taken once the rows have their caches. */
    private static final double FULL = 0.7;

    /** Smaller data stays in memory, whatever else is there. */
    private static final long SMALL = 4 << 20;

    private final Supplier<ScratchFile> files;
    private final long room;
    private final long beside;
    private final List<Block> held = new ArrayList<>();
    private @Nullable ScratchFile file;
    private @Nullable BlockFile spill;
    private long caches;
    private long nextLook = SMALL;

    /** {@code room} is the heap's size in bytes. */
    StoreBuilder(Supplier<ScratchFile> files, long room, long beside) {
        this.files = files;
        this.room = room;
        this.beside = beside;
    }

    @Override
    public void accept(Block block) {
        if (spill != null) {
            spill.append(block);
            return;
        }
        held.add(block);
        // A search adds a float32 copy of each row, bounds, and winners.
        caches += (block.rows() + (held.size() == 1 ? beside : 0)) * (6L * block.width() + 32);
        if (caches > nextLook && isCrowded()) {
            // Only a collection tells rows from garbage, so look seldom.
            System.gc();
            nextLook = caches + room / 32;
            if (isCrowded()) {
                file = files.get();
                spill = new BlockFile(file);
                held.forEach(spill::append);
                held.clear();
            }
        }
    }

    private boolean isCrowded() {
        Runtime heap = Runtime.getRuntime();
        return (double) (heap.totalMemory() - heap.freeMemory() + caches) > FULL * (double) room;
    }

    Store finish(Runner runner) {
        return spill == null || file == null
                ? new LocalStore(held, runner)
                : new LocalStore(spill, new DiskLocker(file, room / 12), runner);
    }

    /** Gives the disk's space back after a failure. */
    void abandon() {
        if (file != null) {
            file.close();
        }
    }
}
