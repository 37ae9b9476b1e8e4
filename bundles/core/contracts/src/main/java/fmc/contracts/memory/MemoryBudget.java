package fmc.contracts.memory;

/**
 * How much of the heap each part of fmc may use. Each share is a limit and reserves nothing, and no run reaches all of
 * them at once, so they add up to more than the heap.
 *
 * @param heapBytes the most that the heap may grow to. Tests pass less, to reach the paths for data that does not fit.
 */
public record MemoryBudget(long heapBytes) {
    /** The rest of the heap is for short-lived objects, and for the collector to work in. */
    private static final double LASTING_SHARE = 0.72;

    /** The budget of this Java process. */
    public static MemoryBudget current() {
        return new MemoryBudget(Runtime.getRuntime().maxMemory());
    }

    /** All that lasts through a run: the rows, and what is kept about them. Rows that would pass it go to disk. */
    public long lastingBytes() {
        return (long) (LASTING_SHARE * (double) heapBytes);
    }

    /** The heap that a run needs if so many bytes are to last through it. */
    public static long heapNeededFor(double lastingBytes) {
        return (long) (lastingBytes / LASTING_SHARE);
    }

    /** What a run's search may keep between epochs, such as its bounds: a third, which leaves as much for the rows. */
    public long searchBytes() {
        return heapBytes / 3;
    }

    /** Whether so many more bytes could last through the run, beside all that is in the heap now. */
    public boolean hasRoomFor(long bytes) {
        Runtime heap = Runtime.getRuntime();
        return heap.totalMemory() - heap.freeMemory() + bytes <= lastingBytes();
    }

    /** One list of (row, code, weight), with the copies that are made as it grows and is indexed. It may fill the heap. */
    public long assignmentListBytes() {
        return heapBytes;
    }

    /** The code of each row on disk, which spares the passes after training a search each. */
    public long assignedCodesBytes() {
        return heapBytes / 16;
    }

    /** How many values may be collected to find their medians. With its weight and room to grow, each takes 32 bytes. */
    public long medianValues() {
        return heapBytes / 8 / 32;
    }

    /** The blocks that threads are working on. Copies and statistics take about three times as much again. */
    public long blocksInProgressBytes() {
        return heapBytes / 4;
    }

    /** The threads that the heap can afford: each holds a few blocks and their statistics, in about 64 MB. */
    public int threads() {
        return (int) Math.max(3, heapBytes / (64 << 20));
    }

    /** Something that a reader must hold all at once, such as an image: half, which leaves room for the rows made of it. */
    public long wholeInputBytes() {
        return heapBytes / 2;
    }

    /** A reader's unpacked pages and dictionaries, for all columns together. They are held beside the rows read so far. */
    public long readerPagesBytes() {
        return heapBytes / 4;
    }

    /** The rows that a reader has decoded and not yet handed on. They too are held beside the rows read so far. */
    public long readAheadBytes() {
        return heapBytes / 8;
    }

    /** The replies that a cluster sends at one time, which are held both as bytes and as objects. */
    public long clusterRepliesBytes() {
        return Math.min(128 << 20, heapBytes / 8);
    }
}
