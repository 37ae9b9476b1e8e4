package fmc.gpu;

import fmc.api.Description;
import fmc.api.Kind;
import fmc.api.NameOrIndex;
import fmc.api.Param;
import fmc.api.Stage;
import fmc.api.StageProvider;
import fmc.api.data.Engine;
import fmc.api.data.Runner;
import fmc.gpu.opencl.DeviceInfo;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

@Description("Searches on a graphics card through OpenCL, and gives the same model as the local engine.")
public record Gpu(
        @Param(
                value =
                        "Part of a device's name, its index from 0, or \"cpu\" for OpenCL on the processor; left out, the best GPU",
                otherwise = "null")
        @Nullable
        NameOrIndex device,

        @Param(
                value =
                        "The megabytes of the device's memory that rows may take; left out, four fifths of it, or 512 if it is the computer's own",
                otherwise = "null",
                min = 1)
        @Nullable
        Integer memory)
        implements Engine {

    @Override
    public Runner start(int threads) {
        DeviceInfo chosen = DeviceChoice.among(DeviceInfo.all(), device);
        return new GpuRunner(
                threads, chosen, memory == null ? usualBytes(chosen) : Math.min(chosen.memory(), (long) memory << 20));
    }

    /** Memory that the device shares with the heap must not hold the rows twice, and copying within it is quick. */
    private static long usualBytes(DeviceInfo chosen) {
        return Math.min(chosen.memory() / 5 * 4, chosen.sharesMemory() ? 512L << 20 : Long.MAX_VALUE);
    }

    @Component
    @Stage(kind = Kind.ENGINE, type = "gpu")
    public static final class Provider implements StageProvider {}
}
