package fmc.gpu.opencl;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.lwjgl.BufferUtils;
import org.lwjgl.system.APIUtil;
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.system.Platform;

/**
 * The process's signal handlers as they were before any driver ran. A driver that compiles with LLVM, as PoCL does, replaces them with
 * its own. The JVM raises SIGSEGV in ordinary work, for null checks and to pause threads, and under LLVM's handler two at once end the
 * process. So the handlers are put back after each call that may start a driver or compile.
 */
final class SignalHandlers {
    private static final int STANDARD_SIGNALS = 31;

    /** Room for a {@code struct sigaction}, which starts with the handler. */
    private static final int ACTION_BYTES = 256;

    /** The address of the C function {@code sigaction}; 0 on systems other than Linux. */
    private static final long SIGACTION = Platform.get() == Platform.LINUX
            ? APIUtil.apiGetFunctionAddress(APIUtil.apiCreateLibrary("libc.so.6"), "sigaction")
            : 0;

    private static final Map<Integer, ByteBuffer> SAVED = new HashMap<>();

    private SignalHandlers() {}

    /** Remembers the action of each signal that is handled or ignored. */
    static synchronized void save() {
        for (int signal = 1; signal <= STANDARD_SIGNALS && SIGACTION != 0; signal++) {
            ByteBuffer action = BufferUtils.createByteBuffer(ACTION_BYTES);
            JNI.invokePPI(signal, 0L, MemoryUtil.memAddress(action), SIGACTION);
            if (action.getLong(0) != 0) {
                SAVED.put(signal, action);
            }
        }
    }

    static synchronized void restore() {
        SAVED.forEach(
                (signal, action) -> JNI.invokePPI(signal.intValue(), MemoryUtil.memAddress(action), 0L, SIGACTION));
    }
}
