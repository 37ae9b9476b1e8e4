package fmc.optimiser.costs;

import fmc.compute.channel.TransitionOperator;
import fmc.compute.stats.WeightedSampler;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Draws each step of the folded chain: x from p(x), k from P(k|x), j from P(j|k), and x′ from Bayes' decoder Q(x′|j) =
 * p(x′) P(j|x′) / P(j). Luttrell (1994), equation 6.
 */
public final class BayesDecoder {
    private final AssignmentList members;
    private final TransitionOperator forwards;
    private final TransitionOperator backwards;
    private final WeightedSampler entries;
    private final Map<Integer, WeightedSampler> withinCode = new ConcurrentHashMap<>();

    public BayesDecoder(AssignmentList members, TransitionOperator kernels) {
        this.members = members;
        forwards = kernels.store();
        backwards = forwards.inverse(members.masses()).store();
        entries = new WeightedSampler(
                IntStream.range(0, members.size()).mapToDouble(members::weight).toArray());
    }

    public long drawRow(RandomGenerator random) {
        return members.row(entries.next(random));
    }

    /** For a row that was drawn here. */
    public int encode(long row, RandomGenerator random) {
        int[] own = members.ofRow(row);
        return members.code(own[draws(own).next(random)]);
    }

    public int transmit(int code, RandomGenerator random) {
        return forwards.draw(code, random);
    }

    public long decode(int received, RandomGenerator random) {
        int code = backwards.draw(received, random);
        int[] own = members.of(code);
        return members.row(own[withinCode.computeIfAbsent(code, k -> draws(own)).next(random)]);
    }

    private WeightedSampler draws(int[] chosen) {
        double[] weights = new double[chosen.length];
        Arrays.setAll(weights, i -> members.weight(chosen[i]));
        return new WeightedSampler(weights);
    }
}
