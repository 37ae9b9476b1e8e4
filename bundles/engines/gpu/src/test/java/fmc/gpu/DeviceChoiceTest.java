package fmc.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fmc.api.NameOrIndex;
import fmc.gpu.opencl.DeviceInfo;
import java.util.List;
import org.junit.jupiter.api.Test;

class DeviceChoiceTest {
    private static final DeviceInfo PROCESSOR = device(1, "pthread-skylake", false, true, 128);
    private static final DeviceInfo BUILT_IN = device(2, "Intel UHD Graphics", true, true, 64);
    private static final DeviceInfo SMALL = device(3, "NVIDIA T4", true, false, 16);
    private static final DeviceInfo LARGE = device(4, "NVIDIA A40", true, false, 48);
    private static final List<DeviceInfo> ALL = List.of(PROCESSOR, BUILT_IN, SMALL, LARGE);

    private static DeviceInfo device(long handle, String name, boolean gpu, boolean shares, long gigabytes) {
        return new DeviceInfo(handle, handle, name, gpu, shares, gigabytes << 30, 1 << 30, 256, 8);
    }

    private static NameOrIndex named(String name) {
        return new NameOrIndex(name, -1);
    }

    @Test
    void theDefaultIsTheLargestCardOnAnyPlatform() {
        assertThat(DeviceChoice.among(ALL, null)).isEqualTo(LARGE);
        assertThat(DeviceChoice.among(List.of(PROCESSOR, BUILT_IN), null)).isEqualTo(BUILT_IN);
    }

    @Test
    void aNameAnIndexOrCpuChoosesAnother() {
        assertThat(DeviceChoice.among(ALL, named("t4"))).isEqualTo(SMALL);
        assertThat(DeviceChoice.among(ALL, named("nvidia"))).isEqualTo(LARGE);
        assertThat(DeviceChoice.among(ALL, named("cpu"))).isEqualTo(PROCESSOR);
        assertThat(DeviceChoice.among(ALL, new NameOrIndex(null, 1))).isEqualTo(BUILT_IN);
    }

    @Test
    void aMissListsTheDevicesAndSaysWhatToInstall() {
        assertThatThrownBy(() -> DeviceChoice.among(ALL, new NameOrIndex(null, 4)))
                .hasMessageContaining("0: pthread-skylake; 1: Intel UHD Graphics");
        assertThatThrownBy(() -> DeviceChoice.among(List.of(PROCESSOR), null))
                .hasMessageContaining("found no GPU; install")
                .hasMessageContaining("0: pthread-skylake");
        assertThatThrownBy(() -> DeviceChoice.among(List.of(), named("cpu"))).hasMessageContaining("pocl-opencl-icd");
    }
}
