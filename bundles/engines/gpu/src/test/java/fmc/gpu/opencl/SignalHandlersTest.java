package fmc.gpu.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.lang.management.ManagementFactory;
import java.util.List;
import javax.management.JMException;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Asks the JVM whose handlers are in place, as {@code jcmd VM.info} does. */
@EnabledOnOs(OS.LINUX)
class SignalHandlersTest {
    private static void assertTheHandlersAreTheJvms() throws JMException {
        String report = (String) ManagementFactory.getPlatformMBeanServer()
                .invoke(new ObjectName("com.sun.management:type=DiagnosticCommand"), "vmInfo", null, null);
        assertThat(report.lines().filter(line -> line.matches(" *SIG(SEGV|BUS|FPE|ILL|XFSZ|USR2|TERM): .*")))
                .hasSize(7)
                .allMatch(line -> line.contains("libjvm"));
    }

    @Test
    void aDriverLeavesTheJvmItsHandlers() throws JMException {
        List<DeviceInfo> all = DeviceInfo.all();
        assumeTrue(!all.isEmpty() || "required".equals(System.getenv("FMC_OPENCL_TESTS")), "there is no OpenCL device");
        assertTheHandlersAreTheJvms();
        try (Device device = new Device(all.get(0), "__kernel void put(__global int *out, int x) { out[0] = x; }");
                Device.Buffer out = device.allocate(1)) {
            assertTheHandlersAreTheJvms();
            device.run("put", 1, 1, out, 7);
            assertThat(out.read(0, 1)).containsExactly(7);
            assertTheHandlersAreTheJvms();
        }
    }
}
