package fmc.compute.channel;

import fmc.api.InputException;
import fmc.api.StageException;
import fmc.api.chain.Channel;
import fmc.api.chain.ChannelKernel;
import fmc.api.chain.Kernel;
import fmc.api.chain.Lattice;
import fmc.api.chain.RadialKernel;
import fmc.api.chain.RegularLattice;
import fmc.api.chain.SeparableKernel;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** Turns a kernel stage into a {@link TransitionOperator}, in the fastest form that its declared structure allows. */
public final class KernelOperators {
    /** Past this many offsets, as on a grid of high rank, pairs of codes are cheaper than a stencil. */
    private static final double MOST_OFFSETS = 1 << 24;

    private KernelOperators() {}

    /** @throws InputException if the kernel cannot act on this lattice */
    public static TransitionOperator of(Kernel kernel, Lattice lattice) {
        if (kernel instanceof ChannelKernel given) {
            return checked(kernel, lattice.size(), given.factors(lattice));
        }
        if (lattice.coordinates().isEmpty()) {
            throw new InputException(
                    "a neighbourhood needs distances between codes, and these have no positions; use a grid or hex lattice before it, or a channel such as \"symmetric\"");
        }
        if (kernel instanceof SeparableKernel separable && lattice instanceof RegularLattice regular) {
            return TransitionOperator.of(
                    lattice.size(), AxisFactors.of(regular, checked(kernel, separable::weightAlong)));
        }
        if (!(kernel instanceof RadialKernel radial)) {
            throw new InputException(
                    "this kernel works only along the axes of a regular lattice; use a grid or hex lattice");
        }
        DoubleUnaryOperator weight = checked(kernel, radial::weight);
        Channel.Rows rows = lattice instanceof RegularLattice regular && Stencil.offsets(regular) <= MOST_OFFSETS
                ? new Stencil(regular, weight)
                : pairs(lattice, weight);
        return TransitionOperator.of(lattice.size(), List.of(new Channel(lattice.size(), lattice.size(), rows)));
    }

    /** Channels from a stage, once their rows are known to be probabilities. */
    public static TransitionOperator checked(Object stage, int inputs, List<Channel> channels) {
        int size = inputs;
        for (Channel channel : channels) {
            if (channel.inputs() != size) {
                throw new StageException(
                        stage, "gave a channel with " + channel.inputs() + " inputs for " + size + " states");
            }
            for (int input = 0; input < size; input++) {
                double[] sum = {0};
                channel.rows().list(input, (output, probability) -> {
                    if (output < 0 || output >= channel.outputs() || !(probability >= 0)) {
                        throw new StageException(
                                stage,
                                "gave the probability " + probability + " to output " + output + " of "
                                        + channel.outputs());
                    }
                    sum[0] += probability;
                });
                if (Math.abs(sum[0] - 1) > 1e-6) {
                    throw new StageException(stage, "gave a row that sums to " + sum[0] + ", not 1");
                }
            }
            size = channel.outputs();
        }
        return TransitionOperator.of(inputs, channels);
    }

    /** Weights relative to the one at distance 0. Those too small for a normal float64 are zeros. */
    private static DoubleUnaryOperator checked(Kernel kernel, DoubleUnaryOperator weight) {
        double own = weight.applyAsDouble(0);
        if (!(own > 0 && Double.isFinite(own))) {
            throw new StageException(
                    kernel, "gave the weight " + own + " at distance 0; it must be finite and above zero");
        }
        return squared -> {
            double value = weight.applyAsDouble(squared);
            if (!(value >= 0 && Double.isFinite(value))) {
                throw new StageException(
                        kernel,
                        "gave the weight " + value + " at distance " + Math.sqrt(squared)
                                + "; it must be finite and not negative");
            }
            return value / own < Double.MIN_NORMAL ? 0 : value / own;
        };
    }

    private static Channel.Rows pairs(Lattice lattice, DoubleUnaryOperator weight) {
        int size = lattice.size();
        return (code, entries) -> {
            double[] weights = new double[size];
            Arrays.setAll(weights, j -> weight.applyAsDouble(lattice.squaredDistance(code, j)));
            double total = Arrays.stream(weights).sum();
            for (int j = 0; j < size; j++) {
                entries.add(j, weights[j] / total);
            }
        };
    }
}
