package fmc.local;

import fmc.api.data.Block;
import fmc.api.data.Runner;
import fmc.api.data.Store;
import fmc.contracts.memory.MemoryBudget;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes a data set's blocks in order. It keeps them in memory until they would crowd the heap, and then all on disk. */
final class StoreBuilder implements Consumer<Block> {
    /** Smaller data stays in memory, whatever else is there. */
    private static final long SMALL = 4 << 20;

    private final Supplier<ScratchFile> files;
    private final MemoryBudget memory;
    private final long beside;
    private final List<Block> held = new ArrayList<>();
    private @Nullable ScratchFile file;
    private @Nullable BlockFile spill;
    private long caches;
    private long nextLook = SMALL;

    StoreBuilder(Supplier<ScratchFile> files, MemoryBudget memory, long beside) {
        this.files = files;
        this.memory = memory;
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
            nextLook = caches + memory.heapBytes() / 32;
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
        return heap.totalMemory() - heap.freeMemory() + caches > memory.lastingBytes();
    }

    Store finish(Runner runner) {
        return spill == null ? Store.inMemory(held, runner) : Store.onDisk(spill, runner);
    }

    /** Gives the disk's space back after a failure. */
    void abandon() {
        if (file != null) {
            file.close();
        }
    }
}
