package fmc.metrics;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.data.Dataset;
import fmc.api.train.FoldedChain;
import fmc.api.train.Metric;
import fmc.api.train.Sampler;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.osgi.service.component.annotations.Component;

@Description(
        "roundTripError: the mean error of sampled round trips, with its standard error. It estimates the folded distortion.")
public record RoundTrips(
        @Param(value = "The number of round trips", otherwise = "100000", min = 2, max = 1e8)
        int count) implements Metric {
    @Override
    public void check(FoldedChain chain, Dataset data) {
        chain.checkSampling(data);
    }

    @Override
    public Map<String, Double> measure(FoldedChain chain, Dataset data, long seed) {
        double[] errors = chain.sampler(data)
                .roundTrips(seed)
                .limit(count)
                .mapToDouble(Sampler.Trip::error)
                .toArray();
        double mean = Arrays.stream(errors).average().orElseThrow();
        double variance = Arrays.stream(errors)
                        .map(error -> (error - mean) * (error - mean))
                        .sum()
                / (count - 1);
        return new TreeMap<>(Map.of("roundTripError", mean, "roundTripStandardError", Math.sqrt(variance / count)));
    }

    @Component
    @Stage(kind = Kind.METRIC, type = "round-trips")
    public static final class Provider implements StageProvider {}
}
