package fmc.metrics;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.Branch;
import fmc.api.data.Dataset;
import fmc.api.train.FoldedChain;
import fmc.api.train.Metric;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.osgi.service.component.annotations.Component;

@Description(
        "spread: the reference vectors' root-mean-square distance from their own mean. It is 0 until annealed codes part.")
public record Spread() implements Metric {
    @Override
    public Map<String, Double> measure(FoldedChain chain, Dataset data, long seed) {
        Map<String, Double> spreads = new LinkedHashMap<>();
        for (Branch branch : chain.pipeline().branches()) {
            double variance = 0;
            for (double[] column :
                    chain.state().codebooks().get(spreads.size()).transpose().toRows()) {
                double mean = Arrays.stream(column).average().orElseThrow();
                variance += Arrays.stream(column)
                        .map(w -> (w - mean) * (w - mean))
                        .average()
                        .orElseThrow();
            }
            spreads.put(branch.qualify("spread"), Math.sqrt(variance));
        }
        return spreads;
    }

    @Component
    @Stage(kind = Kind.METRIC, type = "spread")
    public static final class Provider implements StageProvider {}
}
