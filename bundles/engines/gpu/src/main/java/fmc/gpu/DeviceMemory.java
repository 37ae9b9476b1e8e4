package fmc.gpu;

import fmc.gpu.opencl.Device;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/**
 * Shares out a device's memory. Rows go there in segments of whole blocks. Three quarters of the memory keep segments, and the
 * rest holds those that threads are working on, and codebooks. Sizes are in 32-bit words.
 */
final class DeviceMemory implements AutoCloseable {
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
    private volatile boolean closed;

    DeviceMemory(Device device, long words) {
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

    /** Waits for the work in hand, since a driver that is called after this could crash the process. */
    @Override
    public void close() {
        closed = true;
        working.acquireUninterruptibly(places);
        rows.close();
        codebooks.close();
        device.close();
        working.release(places);
    }
}
