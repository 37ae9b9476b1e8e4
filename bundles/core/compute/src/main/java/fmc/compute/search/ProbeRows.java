package fmc.compute.search;

import fmc.api.data.Block;
import fmc.api.data.Dataset;
import fmc.api.data.Residence;
import java.util.List;
import java.util.stream.IntStream;

/** A few rows that stand for a data set when a search is planned. They decide only how long it takes. */
record ProbeRows(Block rows) {
    static final int COUNT = 64;

    /** Rows are often sorted, so they come from so many blocks, all through the data. */
    private static final int BLOCKS = 16;

    static Block of(Dataset data) {
        Block sample = data.store().sample();
        return sample.memo(ProbeRows.class, () -> {
                    int blocks = data.store().residence() == Residence.CLUSTER ? 1 : Block.count(data.rows());
                    return new ProbeRows(blocks < BLOCKS ? of(sample) : spread(data, blocks));
                })
                .rows;
    }

    static Block of(Block sample) {
        return some(sample, COUNT);
    }

    private static Block spread(Dataset data, int blocks) {
        List<Block> parts = IntStream.range(0, BLOCKS)
                .mapToObj(i -> some(data.store().get((int) ((long) i * blocks / BLOCKS)), COUNT / BLOCKS))
                .toList();
        int width = data.width();
        double[] values = new double[COUNT * width];
        for (int r = 0; r < COUNT; r++) {
            System.arraycopy(parts.get(r % BLOCKS).row(r / BLOCKS), 0, values, r * width, width);
        }
        return of(parts.get(0)).withValues(width, values);
    }

    private static Block some(Block block, int count) {
        return block.pick(
                IntStream.range(0, count).map(i -> i * block.rows() / count).toArray());
    }
}
