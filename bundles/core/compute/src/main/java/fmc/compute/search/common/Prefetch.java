package fmc.compute.search.common;

/** Brings part of an array into the cache by one read of each line, in order. A loop that jumps about would wait for each line in turn. */
public final class Prefetch {
    private static final int LINE = 16;

    @SuppressWarnings("UnusedVariable") // Storing it keeps the compiler from dropping the reads.
    private int read;

    public void of(float[] values, int from, int to) {
        int bits = 0;
        for (int i = from; i < to; i += LINE) {
            bits ^= Float.floatToRawIntBits(values[i]);
        }
        read = bits;
    }

    public void of(int[] values, int from, int to) {
        int bits = 0;
        for (int i = from; i < to; i += LINE) {
            bits ^= values[i];
        }
        read = bits;
    }
}
