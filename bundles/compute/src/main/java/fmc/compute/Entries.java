package fmc.compute;

import fmc.api.chain.Channel;
import java.util.Arrays;

/** One row of a channel, without its zeros: a buffer that is filled again and again, or a view of stored rows. */
public final class Entries implements Channel.Entries {
    int[] outputs;
    double[] probabilities;
    int from;
    int to;

    /** What must be added to each output. */
    int base;

    Entries() {
        this(new int[16], new double[16]);
    }

    Entries(int[] outputs, double[] probabilities) {
        this.outputs = outputs;
        this.probabilities = probabilities;
    }

    /** Makes this a buffer with room for so many entries, to be written in place. */
    void resize(int size) {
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
