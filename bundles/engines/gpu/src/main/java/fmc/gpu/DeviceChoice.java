package fmc.gpu;

import fmc.api.InputException;
import fmc.api.NameOrIndex;
import fmc.gpu.opencl.DeviceInfo;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Picks the device that the user asked for, or else the best GPU. */
final class DeviceChoice {
    private static final String INSTALL =
            "install the OpenCL driver of your card's maker, which comes with its graphics driver"
                    + " (on Debian, nvidia-opencl-icd or intel-opencl-icd; for AMD, ROCm)";

    /** Makers count compute units differently, so a card with memory of its own comes first, and then one with more of it. */
    private static final Comparator<DeviceInfo> BETTER = Comparator.comparing(DeviceInfo::isGpu)
            .thenComparing(device -> !device.sharesMemory())
            .thenComparingLong(DeviceInfo::memory);

    private DeviceChoice() {}

    static DeviceInfo among(List<DeviceInfo> offered, @Nullable NameOrIndex wanted) {
        List<DeviceInfo> all = offered.stream()
                .filter(device -> device.largestGroup() >= Ranking.GROUP)
                .toList();
        if (all.isEmpty()) {
            throw new InputException(
                    "found no OpenCL device of version 1.2 or later with work-groups of 256; " + INSTALL
                            + ", or use the engine \"local\". To try this engine on the processor, install PoCL (pocl-opencl-icd and ocl-icd-libopencl1) and set engine.device to \"cpu\"");
        }
        String name = wanted == null ? null : wanted.name();
        Predicate<DeviceInfo> matches;
        if (wanted == null) {
            matches = DeviceInfo::isGpu;
        } else if (name == null) {
            matches = device -> all.indexOf(device) == wanted.index();
        } else if (name.equalsIgnoreCase("cpu") || name.equalsIgnoreCase("gpu")) {
            matches = device -> device.isGpu() == name.equalsIgnoreCase("gpu");
        } else {
            matches = device -> device.name().toLowerCase(Locale.ROOT).contains(name.toLowerCase(Locale.ROOT));
        }
        return all.stream()
                .filter(matches)
                .max(BETTER)
                .orElseThrow(() -> new InputException(
                        "device",
                        (wanted == null
                                        ? "found no GPU; " + INSTALL
                                                + ", or name another device by its index or as \"cpu\""
                                        : "matches no device; use an index, or part of a name")
                                + ". The devices are " + listed(all)));
    }

    private static String listed(List<DeviceInfo> all) {
        return IntStream.range(0, all.size())
                .mapToObj(i -> i + ": " + all.get(i).name())
                .collect(Collectors.joining("; "));
    }
}
