package fmc.metrics;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.data.Dataset;
import fmc.api.train.FoldedChain;
import fmc.api.train.Metric;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import org.osgi.service.component.annotations.Component;

/** The mutual information between the code sent and the code received, I(k; j) = H(j) − H(j|k), in bits. */
@Description("information: the bits of the likeliest code that survive the kernels. effectiveCodes: 2 to that power.")
public record Information() implements Metric {
    @Override
    public void check(FoldedChain chain, Dataset data) {
        OneBranch.codebook(chain, data);
    }

    @Override
    public Map<String, Double> measure(FoldedChain chain, Dataset data, long seed) {
        double[] received = new double[OneBranch.codebook(chain, data).rows()];
        double[] sent = data.sum(chain.pipeline().branches().get(0).lattice().size(), (sums, block) -> {
            int[] codes = chain.encode(data, block, seed).codes()[0];
            for (int r = 0; r < codes.length; r++) {
                if (codes[r] >= 0) {
                    sums[codes[r]] += block.weight(r);
                }
            }
        });
        double total = Arrays.stream(sent).sum();
        double noise = 0;
        for (int k = 0; k < sent.length; k++) {
            double share = sent[k] / total;
            if (share > 0) {
                double[] row = chain.neighbourhood(0, k);
                noise += share * bits(row);
                Arrays.setAll(received, j -> received[j] + share * row[j]);
            }
        }
        double information = bits(received) - noise;
        return new TreeMap<>(Map.of("information", information, "effectiveCodes", Math.pow(2, information)));
    }

    private static double bits(double[] law) {
        return Arrays.stream(law).filter(p -> p > 0).map(p -> -p * Math.log(p)).sum() / Math.log(2);
    }

    @Component
    @Stage(kind = Kind.METRIC, type = "information")
    public static final class Provider implements StageProvider {}
}
