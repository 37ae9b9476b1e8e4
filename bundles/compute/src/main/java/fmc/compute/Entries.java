package fmc.compute;

import fmc.api.chain.Channel;
import java.util.Arrays;

/** One row of a channel, without its zeros: a buffer that is filled again and again, or a view of stored rows. */
public final class Entries implements Channel.Entries {
    int[] outputs;
    double[] probabilities;
    int from;
    int to;

    Entries() {
        this(new int[16], new double[16]);
    }

    Entries(int[] outputs, double[] probabilities) {
        this.outputs = outputs;
        this.probabilities = probabilities;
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
