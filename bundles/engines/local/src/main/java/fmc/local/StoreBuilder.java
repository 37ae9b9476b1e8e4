package fmc.local;

import fmc.api.data.Block;
import fmc.api.data.Runner;
import fmc.api.data.SparseMatrix;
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
    private long grown;
    private long limit;
    private long nextLook = SMALL;

    StoreBuilder(Supplier<ScratchFile> files, MemoryBudget memory, long beside) {
        this.files = files;
        this.memory = memory;
        this.beside = beside;
        limit = memory.lastingBytes();
    }

    @Override
    public void accept(Block block) {
        if (spill != null) {
            spill.append(block);
            return;
        }
        held.add(block);
        // A search adds a float32 copy of each row, bounds, and winners.
        SparseMatrix sparse = block.sparse();
        long added = (block.rows() + (held.size() == 1 ? beside : 0)) * (sparse == null ? 6L * block.width() + 32 : 32);
        caches += added;
        grown += sparse == null ? added : added + (long) (Integer.BYTES + Double.BYTES) * sparse.size();
        // Sparse rows have no such copies, but their codebooks are large, and so get half of the room.
        limit = sparse == null ? limit : memory.lastingBytes() / 2;
        if (grown > nextLook && isCrowded()) {
            // Only a collection tells rows from garbage, so look seldom.
            System.gc();
            nextLook = grown + memory.heapBytes() / 32;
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
        return heap.totalMemory() - heap.freeMemory() + caches > limit;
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
