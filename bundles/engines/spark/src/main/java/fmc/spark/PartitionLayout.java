package fmc.spark;

import fmc.api.data.Block;
import java.util.stream.IntStream;

/**
 * How a data set is divided among its partitions. Each partition reads any number of rows, but holds whole blocks:
 * those that start among its rows. Its <em>leading rows</em>, before the first such start, are sent to the earlier
 * partition that holds their block.
 *
 * @param starts the first row that each partition reads, and then the number of rows
 */
record PartitionLayout(long[] starts) {
    static PartitionLayout of(long[] counts) {
        long[] starts = new long[counts.length + 1];
        for (int p = 0; p < counts.length; p++) {
            starts[p + 1] = starts[p] + counts[p];
        }
        return new PartitionLayout(starts);
    }

    int partitions() {
        return starts.length - 1;
    }

    long rows() {
        return starts[partitions()];
    }

    long made(int partition) {
        return starts[partition + 1] - starts[partition];
    }

    int firstBlock(int partition) {
        return Block.count(starts[partition]);
    }

    long firstRow(int partition) {
        return (long) firstBlock(partition) * Block.ROWS;
    }

    int blocks(int partition) {
        return firstBlock(partition + 1) - firstBlock(partition);
    }

    int leadingRows(int partition) {
        return (int) Math.min(made(partition), firstRow(partition) - starts[partition]);
    }

    /** Whether a partition's last block needs the leading rows of later ones. */
    boolean needsLaterRows(int partition) {
        long end = starts[partition + 1];
        return blocks(partition) > 0 && end % Block.ROWS != 0 && end < rows();
    }

    int holder(int block) {
        int low = 0;
        for (int high = partitions() - 1; low < high; ) {
            int middle = (low + high + 1) >>> 1;
            if (firstBlock(middle) <= block) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    /** The partition that each one's leading rows go to, or −1 if it has none. */
    int[] destinations() {
        return IntStream.range(0, partitions())
                .map(p -> leadingRows(p) == 0 ? -1 : holder(firstBlock(p) - 1))
                .toArray();
    }

    /** The partitions that hold a block. */
    int[] occupied() {
        return IntStream.range(0, partitions()).filter(p -> blocks(p) > 0).toArray();
    }
}
