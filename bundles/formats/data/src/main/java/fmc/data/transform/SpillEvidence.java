package fmc.data.transform;

import fmc.api.Matrix;
import fmc.api.data.Feed;
import fmc.api.data.Runner;
import fmc.api.source.Sheet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Whether a file's events still hold the spill that a matrix would subtract. No dye's signal is far below zero, so a raw
 * event shows at least that spill in each channel, and an event that lacks the channel's own dye shows just that much.
 * In a file that was saved compensated, such events lie around zero.
 */
final class SpillEvidence {
    /** The stretches of a file that are looked at. Each is a block of events. */
    private static final int STRETCHES = 3;

    /** An event counts if its spill is this many times the size of the channel's dim values. */
    private static final double CLEAR = 3;

    /** How near to zero, or to the spill, an event must be, as a share of the spill. */
    private static final double NEAR = 0.3;

    private static final int FEWEST_EVENTS = 20;

    private SpillEvidence() {}

    /** Whether more channels lack their spill than show it. Most channels may say nothing. */
    static boolean isGone(Sheet file, Unmixing unmixing) {
        int[] channels = unmixing.detectors().stream().mapToInt(c -> c).toArray();
        List<Feed> pieces = file.feed(channels, new int[0], -1).split(1);
        List<double[]> events = new ArrayList<>();
        int stretches = Math.min(STRETCHES, pieces.size());
        for (int s = 0; s < stretches; s++) {
            pieces.get(s * pieces.size() / stretches)
                    .read(Runner.serial(), run -> IntStream.range(0, run.rows()).forEach(r -> events.add(run.row(r))));
        }
        Matrix weights = unmixing.weights().transpose();
        return !events.isEmpty()
                && IntStream.range(0, channels.length)
                                .map(c -> vote(events, c, weights.row(c)))
                                .sum()
                        > 0;
    }

    /** 1 if the channel lacks its spill, −1 if it shows it, and 0 if its events do not say. */
    private static int vote(List<double[]> events, int channel, double[] weights) {
        double least = CLEAR * dim(events, channel);
        int atZero = 0;
        int atSpill = 0;
        int all = 0;
        for (double[] event : events) {
            double spill = event[channel];
            for (int c = 0; c < weights.length; c++) {
                spill -= weights[c] * event[c];
            }
            if (spill > least) {
                all++;
                atZero += Math.abs(event[channel]) < NEAR * spill ? 1 : 0;
                atSpill += Math.abs(event[channel] - spill) < NEAR * spill ? 1 : 0;
            }
        }
        if (Math.max(atZero, atSpill) < Math.max(FEWEST_EVENTS, all / 10)) {
            return 0;
        }
        return atZero > 2 * atSpill ? 1 : -1;
    }

    /** The size of the channel's noise: that of its lowest values. Zeros, of which counts have many, are passed over. */
    private static double dim(List<double[]> events, int channel) {
        double[] values = new double[events.size()];
        int count = 0;
        for (double[] event : events) {
            values[count] = event[channel];
            count += Math.abs(event[channel]) > 0 ? 1 : 0;
        }
        Arrays.sort(values, 0, count);
        return count == 0
                ? Double.POSITIVE_INFINITY
                : Math.max(Math.abs(values[count / 50]), Math.abs(values[count / 5]));
    }
}
