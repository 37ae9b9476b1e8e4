package fmc.compute.simd;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/** What this JVM does at full speed. Asking takes some milliseconds, so only the loops that depend on it load this class. */
final class Platform {
    /** Whether the processor multiplies and adds in one step. Java does that with BigDecimal otherwise. */
    static final boolean FUSES = !option("UseFMA").equals("false");

    private Platform() {}

    /** Whether the optimising compiler is on. Without it, every vector is an object. */
    static boolean optimises() {
        return !option("UseCompiler").equals("false")
                && !option("CompilationMode").equals("quick-only")
                && !(option("TieredCompilation").equals("true")
                        && option("TieredStopAtLevel").matches("[0-3]"));
    }

    /** One of HotSpot's options; empty on a JVM that has no such option, or does not tell. */
    private static String option(String name) {
        try {
            HotSpotDiagnosticMXBean options = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
            return options == null ? "" : options.getVMOption(name).getValue();
        } catch (IllegalArgumentException | LinkageError e) {
            return "";
        }
    }
}
