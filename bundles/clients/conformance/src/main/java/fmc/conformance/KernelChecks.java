package fmc.conformance;

import fmc.api.chain.Channel;
import fmc.api.chain.ChannelKernel;
import fmc.api.chain.Kernel;
import fmc.api.chain.Lattice;
import fmc.api.chain.RadialKernel;
import fmc.api.chain.SeparableKernel;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

final class KernelChecks {
    /** Squared distances: every one on a small grid or hex map, then some on a large one. */
    private static final double[] SQUARES = IntStream.rangeClosed(0, 120)
            .mapToDouble(i -> i <= 100 ? i / 4.0 : 25 * Math.pow(1.5, i - 100))
            .toArray();

    private KernelChecks() {}

    static void of(Checks checks, Kernel kernel) {
        Expect.that(
                kernel instanceof RadialKernel || kernel instanceof SeparableKernel || kernel instanceof ChannelKernel,
                "implement RadialKernel, SeparableKernel or ChannelKernel");
        if (kernel instanceof RadialKernel radial) {
            weights(checks, "weights", radial::weight);
        }
        if (kernel instanceof SeparableKernel separable) {
            weights(checks, "weights along an axis", separable::weightAlong);
            if (kernel instanceof RadialKernel radial) {
                checks.that("the separable form agrees with the radial one", () -> separates(radial, separable));
            }
        }
        if (kernel instanceof ChannelKernel channel) {
            List<Lattice> lattices = Expect.accepted(TrialInputs.lattices(), channel::factors);
            checks.that("rows sum to 1", () -> lattices.forEach(lattice -> stochastic(channel, lattice)));
            checks.finiteAndRepeatable(
                    "probabilities",
                    () -> channel.factors(lattices.get(0)).stream()
                            .flatMap(KernelChecks::rows)
                            .flatMapToDouble(Arrays::stream)
                            .toArray());
        }
    }

    private static void weights(Checks checks, String what, DoubleUnaryOperator weight) {
        checks.finiteAndRepeatable(
                what, () -> Arrays.stream(SQUARES).map(weight).toArray());
        checks.that(what + " can be scaled so that rows sum to 1", () -> {
            Expect.that(weight.applyAsDouble(0) > 0, "the weight at distance 0 is not above zero");
            for (double square : SQUARES) {
                double value = weight.applyAsDouble(square);
                Expect.that(value >= 0, "the weight at squared distance " + square + " is " + value);
            }
        });
    }

    /** h(a + b) / h(0) = g(a) g(b) / g(0)², since squared offsets add. */
    private static void separates(RadialKernel radial, SeparableKernel separable) {
        double centre = separable.weightAlong(0);
        for (double a : SQUARES) {
            for (double b : SQUARES) {
                Expect.close(
                        "the product at squared offsets " + a + " and " + b,
                        separable.weightAlong(a) / centre * separable.weightAlong(b) / centre,
                        radial.weight(a + b) / radial.weight(0),
                        Expect.ROUNDING);
            }
        }
    }

    private static void stochastic(ChannelKernel kernel, Lattice lattice) {
        int codes = lattice.size();
        for (Channel factor : kernel.factors(lattice)) {
            Expect.close("a factor's number of inputs", factor.inputs(), codes, 0);
            rows(factor).forEach(row -> Expect.probabilities("a row", row));
            codes = factor.outputs();
        }
    }

    private static Stream<double[]> rows(Channel channel) {
        return IntStream.range(0, channel.inputs()).mapToObj(input -> {
            double[] row = new double[channel.outputs()];
            channel.rows().list(input, (output, probability) -> row[output] += probability);
            return row;
        });
    }
}
