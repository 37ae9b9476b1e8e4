package fmc.couplings;

import fmc.api.Description;
import fmc.api.InputException;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.Axis;
import fmc.api.chain.Lattice;
import fmc.api.chain.RegularLattice;
import fmc.api.chain.TupleCoupling;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

@Description(
        "Moves each branch's position part of the way to the others' mean, shared linearly between the codes on either side. The branches have the same map.")
public record Leak(
        @Param(value = "How far a position moves", otherwise = "0.1", min = 0, max = 1)
        double fraction) implements TupleCoupling {
    @Override
    public Law over(List<Lattice> lattices) {
        if (!(lattices.get(0) instanceof RegularLattice map)
                || !lattices.stream()
                        .allMatch(other -> other instanceof RegularLattice regular
                                && regular.axes().equals(map.axes())
                                && regular.staggered() == map.staggered())) {
            throw new InputException(
                    "positions can leak only between maps of one type and shape; give every branch the same grid or hex lattice");
        }
        List<Axis> axes = map.axes();
        double[][] steps = IntStream.range(0, map.size()).mapToObj(map::steps).toArray(double[][]::new);
        return (codes, outcomes) -> {
            double[][] targets = new double[codes.length][];
            Arrays.setAll(targets, b -> target(axes, steps, codes, b));
            new Sharing(axes, map.staggered(), targets, new int[codes.length], outcomes).share(0, 0, 0, 1);
        };
    }

    /** A branch's moved position, in steps; on an axis that wraps it goes the shorter way. */
    private double[] target(List<Axis> axes, double[][] steps, int[] codes, int branch) {
        double[] from = steps[codes[branch]];
        double[] target = from.clone();
        for (int a = 0; a < target.length; a++) {
            double pull = 0;
            for (int code : codes) {
                double offset = steps[code][a] - from[a];
                pull += axes.get(a).wraps()
                        ? Math.IEEEremainder(offset, axes.get(a).size())
                        : offset;
            }
            target[a] += fraction * pull / (codes.length - 1);
        }
        return target;
    }

    /** Shares each target between its two neighbours, an axis and then a branch at a time. */
    private record Sharing(List<Axis> axes, boolean staggered, double[][] targets, int[] codes, Outcomes outcomes) {
        void share(int branch, int a, int code, double probability) {
            if (probability == 0) {
                return;
            }
            if (branch == codes.length) {
                outcomes.add(codes, probability);
            } else if (a == axes.size()) {
                codes[branch] = code;
                share(branch + 1, 0, 0, probability);
            } else {
                int size = axes.get(a).size();
                double at = targets[branch][a] - (staggered && a == 1 ? code % 2 * 0.5 : 0);
                if (!axes.get(a).wraps()) {
                    at = Math.max(0, Math.min(size - 1, at));
                }
                int below = (int) Math.floor(at);
                share(branch, a + 1, code * size + Math.floorMod(below, size), probability * (1 - (at - below)));
                share(branch, a + 1, code * size + Math.floorMod(below + 1, size), probability * (at - below));
            }
        }
    }

    @Component
    @Stage(kind = Kind.COUPLING, type = "leak")
    public static final class Provider implements StageProvider {}
}
