package fmc.kernels;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.RadialKernel;
import org.osgi.service.component.annotations.Component;

@Description("A neighbourhood proportional to 1 - distance / radius, and zero beyond the radius.")
public record Triangle(
        @Param(value = "Where it reaches zero, in lattice steps", otherwise = "2", above = 0)
        double radius) implements RadialKernel {
    @Override
    public double weight(double squaredDistance) {
        return Math.max(0, 1 - Math.sqrt(squaredDistance) / radius);
    }

    @Component
    @Stage(kind = Kind.KERNEL, type = "triangle")
    public static final class Provider implements StageProvider {}
}
