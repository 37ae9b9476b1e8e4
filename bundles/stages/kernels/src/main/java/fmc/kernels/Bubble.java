package fmc.kernels;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.RadialKernel;
import org.osgi.service.component.annotations.Component;

@Description("A neighbourhood that is uniform over the codes within a radius, its edge included.")
public record Bubble(
        @Param(value = "The reach, in lattice steps", otherwise = "1", min = 0)
        double radius) implements RadialKernel {
    @Override
    public double weight(double squaredDistance) {
        return Math.sqrt(squaredDistance) <= radius ? 1 : 0;
    }

    @Component
    @Stage(kind = Kind.KERNEL, type = "bubble")
    public static final class Provider implements StageProvider {}
}
