package fmc.compute.channel;

import fmc.api.chain.Channel;
import fmc.compute.simd.SparseRow;

/**
 * The rows of a channel that moves states only along lines, such as a lattice's rows. No two lines share an output, so
 * threads may take a line each, which also stays in a core's cache. Lines that are alike share one table.
 */
abstract class AxisChannel implements Channel.Rows {
    /** The number of lines. */
    final int count;

    /** The inputs on each. */
    final int length;

    AxisChannel(int count, int length) {
        this.count = count;
        this.length = length;
    }

    /** The input at a place on a line. */
    abstract int input(int line, int place);

    /** Fills a cursor with an input's row, or makes it a view of one. */
    abstract void row(int input, SparseRow cursor);

    @Override
    public final void list(int input, Channel.Entries entries) {
        SparseRow row = new SparseRow();
        row(input, row);
        for (int e = row.from; e < row.to; e++) {
            entries.add(row.base + row.outputs[e], row.probabilities[e]);
        }
    }
}
