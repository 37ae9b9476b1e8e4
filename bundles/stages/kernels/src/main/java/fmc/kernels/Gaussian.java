package fmc.kernels;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.chain.RadialKernel;
import fmc.api.chain.SeparableKernel;
import org.osgi.service.component.annotations.Component;

@Description("A neighbourhood proportional to exp(-distance^2 / (2 sigma^2)), never truncated.")
public record Gaussian(
        @Param(value = "The width, in lattice steps", otherwise = "1", above = 0)
        double sigma) implements RadialKernel, SeparableKernel {
    @Override
    public double weight(double squaredDistance) {
        return StrictMath.exp(-squaredDistance / sigma / sigma / 2);
    }

    @Override
    public double weightAlong(double squaredOffset) {
        return weight(squaredOffset);
    }

    @Component
    @Stage(kind = Kind.KERNEL, type = "gaussian")
    public static final class Provider implements StageProvider {}
}
