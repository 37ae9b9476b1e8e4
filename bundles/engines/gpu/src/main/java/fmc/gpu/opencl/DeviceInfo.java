package fmc.gpu.opencl;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CL10;
import org.lwjgl.opencl.CL11;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;

/**
 * A device that an installed driver offers. Sizes are in bytes.
 *
 * @param isGpu whether it is anything but a processor
 * @param sharesMemory whether its memory is the computer's own
 * @param largestGroup the most work-items in a work-group
 */
public record DeviceInfo(
        long platform,
        long handle,
        String name,
        boolean isGpu,
        boolean sharesMemory,
        long memory,
        long largestBuffer,
        long largestGroup,
        long computeUnits) {
    private static final int MOST = 64;
    private static final long KINDS =
            CL10.CL_DEVICE_TYPE_GPU | CL10.CL_DEVICE_TYPE_CPU | CL10.CL_DEVICE_TYPE_ACCELERATOR;

    /** The usable devices of every platform; none if OpenCL is not installed. */
    public static List<DeviceInfo> all() {
        if (!NativeLibraries.load()) {
            return List.of();
        }
        List<DeviceInfo> found = new ArrayList<>();
        try (MemoryStack stack = MemoryStack.stackPush()) {
            PointerBuffer platforms = stack.callocPointer(MOST);
            // With no driver this fails, and lists nothing.
            CL10.clGetPlatformIDs(platforms, new int[1]);
            SignalHandlers.restore();
            for (int p = 0; p < MOST && platforms.get(p) != 0; p++) {
                PointerBuffer devices = stack.callocPointer(MOST);
                CL10.clGetDeviceIDs(platforms.get(p), KINDS, devices, new int[1]);
                SignalHandlers.restore();
                for (int d = 0; d < MOST && devices.get(d) != 0; d++) {
                    if (isUsable(devices.get(d))) {
                        found.add(describe(platforms.get(p), devices.get(d)));
                    }
                }
            }
        }
        return found;
    }

    /** A device of the embedded profile need not round to nearest. */
    private static boolean isUsable(long device) {
        return text(device, CL10.CL_DEVICE_PROFILE).equals("FULL_PROFILE")
                && !text(device, CL10.CL_DEVICE_VERSION).matches("OpenCL 1\\.[01]\\b.*")
                && number(device, CL10.CL_DEVICE_AVAILABLE) != 0
                && number(device, CL10.CL_DEVICE_COMPILER_AVAILABLE) != 0;
    }

    private static DeviceInfo describe(long platform, long device) {
        return new DeviceInfo(
                platform,
                device,
                text(device, CL10.CL_DEVICE_NAME).strip(),
                (number(device, CL10.CL_DEVICE_TYPE) & CL10.CL_DEVICE_TYPE_CPU) == 0,
                number(device, CL11.CL_DEVICE_HOST_UNIFIED_MEMORY) != 0,
                number(device, CL10.CL_DEVICE_GLOBAL_MEM_SIZE),
                number(device, CL10.CL_DEVICE_MAX_MEM_ALLOC_SIZE),
                number(device, CL10.CL_DEVICE_MAX_WORK_GROUP_SIZE),
                number(device, CL10.CL_DEVICE_MAX_COMPUTE_UNITS));
    }

    /** The supported processors are little-endian, so this reads a 32-bit answer too. */
    private static long number(long device, int property) {
        long[] value = new long[1];
        CL10.clGetDeviceInfo(device, property, value, null);
        return value[0];
    }

    private static String text(long device, int property) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            ByteBuffer value = stack.calloc(1024);
            CL10.clGetDeviceInfo(device, property, value, null);
            return MemoryUtil.memUTF8(MemoryUtil.memAddress(value));
        }
    }
}
