package fmc.optimiser.measure;

import fmc.compute.Chain;
import fmc.compute.Draws;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Draws each step of the folded chain: x from p(x), k from P(k|x), j from P(j|k), and x′ from Q(x′|j) [6]. */
public final class BayesDecoder {
    private final Listing members;
    private final Chain forwards;
    private final Chain backwards;
    private final Draws entries;
    private final Map<Integer, Draws> withinCode = new ConcurrentHashMap<>();

    public BayesDecoder(Listing members, Chain chain) {
        this.members = members;
        forwards = chain.store();
        backwards = forwards.inverse(members.masses()).store();
        entries = new Draws(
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

    private Draws draws(int[] chosen) {
        double[] weights = new double[chosen.length];
        Arrays.setAll(weights, i -> members.weight(chosen[i]));
        return new Draws(weights);
    }
}
