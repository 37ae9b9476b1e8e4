package fmc.compute.simd;

import fmc.api.chain.Channel;
import java.util.Arrays;

/** One row of a channel, without its zeros: a buffer that is filled again and again, or a view of stored rows. */
public final class SparseRow implements Channel.Entries {
    public int[] outputs;
    public double[] probabilities;
    public int from;
    public int to;

    /** What must be added to each output. */
    public int base;

    public SparseRow() {
        this(new int[16], new double[16]);
    }

    public SparseRow(int[] outputs, double[] probabilities) {
        this.outputs = outputs;
        this.probabilities = probabilities;
    }

    /** Makes this a buffer with room for so many entries, to be written in place. */
    public void resize(int size) {
        if (outputs.length < size) {
            outputs = new int[size];
            probabilities = new double[size];
        }
        to = size;
    }

    @Override
    public void add(int output, double probability) {
        if (probability == 0) {
            return;
        }
        if (to == outputs.length) {
            outputs = Arrays.copyOf(outputs, 2 * to);
            probabilities = Arrays.copyOf(probabilities, 2 * to);
        }
        outputs[to] = output;
        probabilities[to++] = probability;
    }
}
