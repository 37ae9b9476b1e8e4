package fmc.gpu;

import fmc.api.Matrix;
import fmc.compute.search.provider.ScoreTable;
import fmc.compute.stats.RunningSums;
import fmc.gpu.opencl.Device;

/**
 * Each code's sum and count of rows, made on the device. A value is added as a whole number of its column's quanta, in 64 bits. So
 * the sums are exact in any order, need no float64, and equal those of {@link RunningSums} to the bit.
 */
final class DeviceSums implements AutoCloseable {
    /** A small table has copies, up to so many sums in all, so that work-items seldom wait for the same one. */
    private static final int SPREAD = 1 << 16;

    private final Device device;
    private final ScoreTable table;
    private final int[] exponents;

    /** For each copy and code, the columns' sums and then the count, each as a low and a high word. The exponents follow. */
    private final Device.Buffer sums;

    DeviceSums(Device device, ScoreTable table, int[] exponents) {
        this.device = device;
        this.table = table;
        this.exponents = exponents;
        sums = device.allocate(words(table) + exponents.length);
        try {
            sums.write(words(table), exponents);
            sums.clear(words(table));
        } catch (RuntimeException e) {
            sums.close();
            throw e;
        }
    }

    private static long cells(ScoreTable table) {
        return table.size() * (table.width() + 1L);
    }

    private static int copies(ScoreTable table) {
        return (int) Math.max(1, SPREAD / cells(table));
    }

    static long words(ScoreTable table) {
        return 2 * cells(table) * copies(table);
    }

    /** Returns when the segment is no longer needed. */
    void add(DeviceRows.Segment segment, Device.Buffer codes) {
        long groups = (segment.rows() * (segment.width() + 1L) + Ranking.GROUP - 1) / Ranking.GROUP;
        device.run(
                "addRows",
                groups,
                Ranking.GROUP,
                segment.buffer(),
                segment.rows(),
                segment.width(),
                codes,
                table.size(),
                copies(table),
                sums);
        device.finish();
    }

    RunningSums.Totals totals() {
        int[] words = sums.read(0, (int) words(table));
        RunningSums.Totals totals =
                new RunningSums.Totals(new Matrix(table.size(), table.width()), new double[table.size()]);
        double[] quanta = new double[exponents.length];
        for (int c = 0; c < quanta.length; c++) {
            quanta[c] = Math.scalb(1.0, exponents[c]);
        }
        for (int row = 0; row < copies(table) * table.size(); row++) {
            collect(words, row * (quanta.length + 1), quanta, row % table.size(), totals);
        }
        return totals;
    }

    private static void collect(int[] words, int first, double[] quanta, int code, RunningSums.Totals totals) {
        double[] values = totals.sums().values();
        for (int c = 0; c < quanta.length; c++) {
            values[code * quanta.length + c] += whole(words, first + c) * quanta[c];
        }
        totals.masses()[code] += whole(words, first + quanta.length);
    }

    private static double whole(int[] words, int cell) {
        return (double) ((long) words[2 * cell + 1] << Integer.SIZE | Integer.toUnsignedLong(words[2 * cell]));
    }

    @Override
    public void close() {
        sums.close();
    }
}
