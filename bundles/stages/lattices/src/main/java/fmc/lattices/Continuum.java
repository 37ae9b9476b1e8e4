package fmc.lattices;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.Axis;
import fmc.api.chain.Kernel;
import fmc.api.chain.RegularLattice;
import fmc.api.chain.SeparableKernel;
import java.util.List;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/**
 * A continuous space of codes, sampled on a fine grid. A whole region of volume δL^N moves with the winner, which is
 * the same as a box kernel δL wide. Luttrell (1994), equation 49.
 */
@Description(
        "The unit hypercube of codes, finely sampled. A region one inner length wide moves with each winner, which orders the codes. Distances are in the cube's units.")
public record Continuum(
        @Param(value = "The number of axes", otherwise = "1", min = 1, max = 22)
        int rank,

        @Param(value = "The samples along each axis", min = 2)
        int resolution,

        @Param(
                value = "The side of the region that moves together; under two samples, only the winner moves",
                min = 0,
                max = 2)
        double innerLength,

        @Param(value = "Whether opposite faces meet", otherwise = "false")
        boolean wrap)
        implements RegularLattice {
    public Continuum {
        Shapes.checkSize("resolution", Math.pow(resolution, rank));
    }

    @Override
    public List<Axis> axes() {
        double step = 1.0 / resolution;
        return IntStream.range(0, rank)
                .mapToObj(a -> new Axis(Shapes.name(a, rank), resolution, step * step, wrap))
                .toList();
    }

    @Override
    public List<Kernel> inherentKernels() {
        return List.of(new Box(innerLength / 2));
    }

    private record Box(double reach) implements SeparableKernel {
        @Override
        public double weightAlong(double squaredOffset) {
            // A sample exactly on the edge is inside, however its offset rounds.
            return squaredOffset <= reach * reach * (1 + 1e-12) ? 1 : 0;
        }
    }

    @Component
    @Stage(kind = Kind.LATTICE, type = "continuum")
    public static final class Provider implements StageProvider {}
}
