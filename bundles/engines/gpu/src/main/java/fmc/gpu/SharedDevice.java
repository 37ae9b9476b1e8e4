package fmc.gpu;

import fmc.gpu.opencl.Device;
import fmc.local.LocalRunner;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/**
 * Shares out a device's memory, and the threads that serve it. Rows go there in segments of whole blocks. Three quarters of the memory keep segments, and the
 * rest holds those that threads are working on, and codebooks. Sizes are in 32-bit words.
 */
final class SharedDevice implements AutoCloseable {
    /** Enough work for the largest card, which is 256 MB. */
    private static final long LARGEST_SEGMENT = 1 << 26;

    final Device device;
    final BufferCache rows;
    final BufferCache codebooks;
    final long segmentWords;

    /** The most that the sums of an epoch may take. */
    final long sumWords;

    private final int places;
    private final Semaphore working;
    private final LocalRunner settling;
    private volatile boolean closed;

    SharedDevice(Device device, long words, int threads) {
        settling = new LocalRunner(threads);
        this.device = device;
        long largestBuffer = device.info.largestBuffer() / Float.BYTES;
        rows = new BufferCache(device, words / 4 * 3);
        codebooks = new BufferCache(device, Math.min(LARGEST_SEGMENT, words / 16));
        segmentWords = Math.max(1, Math.min(Math.min(LARGEST_SEGMENT, largestBuffer), words / 16));
        sumWords = Math.min(Math.min(4 * LARGEST_SEGMENT, largestBuffer), device.info.memory() / Float.BYTES / 16);
        places = (int) Math.max(1, words / 16 * 3 / segmentWords);
        working = new Semaphore(places);
    }

    /** Waits until there is room to work on one more segment. */
    void withRoom(Runnable work) {
        madeWithRoom(() -> {
            work.run();
            return true;
        });
    }

    <T> T madeWithRoom(Supplier<T> work) {
        working.acquireUninterruptibly();
        try {
            if (closed) {
                throw new CancellationException("the device was closed");
            }
            return work.get();
        } finally {
            working.release();
        }
    }

    /** A few segments may hold all the rows, so each in turn has all the threads for its doubts, while the pass's own threads wait. */
    void onAllThreads(int count, IntConsumer task) {
        synchronized (settling) {
            settling.map(count, index -> {
                task.accept(index);
                return index;
            });
        }
    }

    /** Waits for the work in hand, since a driver that is called after this could crash the process. */
    @Override
    public void close() {
        closed = true;
        working.acquireUninterruptibly(places);
        settling.close();
        rows.close();
        codebooks.close();
        device.close();
        working.release(places);
    }
}
