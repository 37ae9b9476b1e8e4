package fmc.metrics;

import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.data.Dataset;
import fmc.api.train.FoldedChain;
import fmc.api.train.Metric;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

@Description(
        "gibbsDistance: the total variation between the Gibbs chain's visits to (row, received code) and p(x) P(j|x).")
public record Gibbs(
        @Param(value = "The steps of the chain", otherwise = "1000000", min = 1, max = 1e9)
        int steps,

        @Param(
                value = "Whether each step redraws the row or the code at random, instead of both in turn",
                otherwise = "false")
        boolean randomOrder)
        implements Metric {
    private static final int MOST_STATES = 1 << 20;

    @Override
    public void check(FoldedChain chain, Dataset data) {
        chain.checkSampling(data);
        if (data.rows() * OneBranch.codebook(chain, data).rows() > MOST_STATES) {
            throw new InputException("this metric counts visits to every pair of a row and a code, and takes at most "
                    + MOST_STATES + "; use fewer rows");
        }
    }

    @Override
    public Map<String, Double> measure(FoldedChain chain, Dataset data, long seed) {
        int received = OneBranch.codebook(chain, data).rows();
        double[] excess = new double[(int) data.rows() * received];
        chain.sampler(data)
                .gibbs(seed, randomOrder)
                .limit(steps)
                .forEach(trip -> excess[(int) trip.returned() * received + trip.received()[0]] += 1.0 / steps);
        double total =
                IntStream.range(0, (int) data.rows()).mapToDouble(data::weight).sum();
        for (int x = 0; x < data.rows(); x++) {
            double[] codes = chain.probabilities(data, x, 0);
            for (int k = 0; k < codes.length; k++) {
                double[] onward = codes[k] > 0 ? chain.neighbourhood(0, k) : new double[0];
                for (int j = 0; j < onward.length; j++) {
                    excess[x * received + j] -= data.weight(x) / total * codes[k] * onward[j];
                }
            }
        }
        return Map.of("gibbsDistance", Arrays.stream(excess).map(Math::abs).sum() / 2);
    }

    @Component
    @Stage(kind = Kind.METRIC, type = "gibbs")
    public static final class Provider implements StageProvider {}
}
