package fmc.lattices;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.Axis;
import fmc.api.chain.RegularLattice;
import java.util.Arrays;
import java.util.List;
import org.osgi.service.component.annotations.Component;

@Description("Codes at the integer points of a box of any rank, numbered row-major.")
public record Grid(
        @Param(value = "The number of codes along each axis", min = 1)
        List<Integer> shape,

        @Param(value = Shapes.WRAP, otherwise = "false") List<Boolean> wrap)
        implements RegularLattice {
    public Grid {
        Shapes.check(shape, wrap);
    }

    @Override
    public List<Axis> axes() {
        Axis[] axes = new Axis[shape.size()];
        Arrays.setAll(axes, a -> new Axis(Shapes.name(a, axes.length), shape.get(a), 1, Shapes.wraps(wrap, a)));
        return List.of(axes);
    }

    @Component
    @Stage(kind = Kind.LATTICE, type = "grid")
    public static final class Provider implements StageProvider {}
}
