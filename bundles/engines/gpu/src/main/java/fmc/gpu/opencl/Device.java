package fmc.gpu.opencl;

import fmc.api.InputException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.ToLongFunction;
import org.lwjgl.opencl.CL10;
import org.lwjgl.opencl.CL12;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;

/**
 * An open device with one program. Any thread may use it. Kernels run one after another, in the order that they were asked for,
 * while uploads go on beside them.
 */
public final class Device implements AutoCloseable {
    public final DeviceInfo info;

    private final long context;
    private final long kernelQueue;
    private final long uploadQueue;
    private final long program;
    private final Map<String, Long> kernels = new HashMap<>();
    private final Deque<Runnable> releases = new ArrayDeque<>();

    private volatile boolean failed;

    /** Compiles a program in OpenCL C 1.2. */
    public Device(DeviceInfo info, String source) {
        this.info = info;
        try (MemoryStack stack = MemoryStack.stackPush()) {
            context = owned(
                    status -> CL10.clCreateContext(
                            stack.pointers(CL10.CL_CONTEXT_PLATFORM, info.platform(), 0),
                            info.handle(),
                            null,
                            0,
                            status),
                    CL10::clReleaseContext);
            kernelQueue = queue();
            uploadQueue = queue();
            program = owned(status -> CL10.clCreateProgramWithSource(context, source, status), CL10::clReleaseProgram);
            if (CL10.clBuildProgram(program, info.handle(), "-cl-std=CL1.2 -w", null, 0) != CL10.CL_SUCCESS) {
                throw new InputException("the driver of " + info.name()
                        + " could not compile the search; update it, or use the engine \"local\". It said: "
                        + buildLog());
            }
        } catch (RuntimeException e) {
            close();
            throw e;
        } finally {
            SignalHandlers.restore();
        }
    }

    private long queue() {
        return owned(
                status -> CL10.clCreateCommandQueue(context, info.handle(), 0, status), CL10::clReleaseCommandQueue);
    }

    private String buildLog() {
        ByteBuffer log = MemoryUtil.memCalloc(1 << 20);
        CL10.clGetProgramBuildInfo(program, info.handle(), CL10.CL_PROGRAM_BUILD_LOG, log, null);
        String text = MemoryUtil.memUTF8(MemoryUtil.memAddress(log));
        MemoryUtil.memFree(log);
        return text.strip();
    }

    /** Makes an OpenCL object that lasts until the device is closed. */
    private long owned(ToLongFunction<IntBuffer> create, LongConsumer release) {
        long handle = created(create);
        releases.push(() -> release.accept(handle));
        return handle;
    }

    private long created(ToLongFunction<IntBuffer> create) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            IntBuffer status = stack.callocInt(1);
            long handle = create.applyAsLong(status);
            check(status.get(0));
            return handle;
        }
    }

    /** Room for so many 32-bit words. */
    public Buffer allocate(long words) {
        return new Buffer(created(status ->
                CL10.clCreateBuffer(context, CL10.CL_MEM_READ_WRITE, Math.max(1, words) * Integer.BYTES, status)));
    }

    /** Memory on the device, counted in 32-bit words. Kernels that are waiting keep it until they have run. */
    public final class Buffer implements AutoCloseable {
        private final long handle;

        private Buffer(long handle) {
            this.handle = handle;
        }

        /** Returns once the device has the values. No kernel may be using this buffer. */
        public void write(long at, float[] values) {
            write(at, values.length, bytes -> bytes.asFloatBuffer().put(values));
        }

        public void write(long at, int[] values) {
            write(at, values.length, bytes -> bytes.asIntBuffer().put(values));
        }

        private void write(long at, int words, Consumer<ByteBuffer> fill) {
            offHeap(words, bytes -> {
                fill.accept(bytes);
                check(CL10.clEnqueueWriteBuffer(uploadQueue, handle, true, at * Integer.BYTES, bytes, null, null));
                check(CL10.clFinish(uploadQueue));
            });
        }

        /** Waits for the kernels that were asked for before it. */
        public int[] read(long at, int words) {
            int[] values = new int[words];
            offHeap(words, bytes -> {
                checkWait(CL10.clEnqueueReadBuffer(kernelQueue, handle, true, at * Integer.BYTES, bytes, null, null));
                bytes.asIntBuffer().get(values);
            });
            return values;
        }

        /** Sets the first words to 0, in turn with the kernels. */
        public void clear(long words) {
            try (MemoryStack stack = MemoryStack.stackPush()) {
                check(CL12.clEnqueueFillBuffer(
                        kernelQueue, handle, stack.calloc(Integer.BYTES), 0, words * Integer.BYTES, null, null));
            }
        }

        @Override
        public void close() {
            CL10.clReleaseMemObject(handle);
        }
    }

    /** Lends memory outside the heap, since a driver that waits with a Java array in hand would hold up the garbage collector. */
    private static void offHeap(int words, Consumer<ByteBuffer> use) {
        ByteBuffer bytes = MemoryUtil.memAlloc(Math.multiplyExact(words, Integer.BYTES));
        try {
            use.accept(bytes);
        } finally {
            MemoryUtil.memFree(bytes);
        }
    }

    /**
     * Asks for a kernel to be run on so many work-groups of a size.
     *
     * @param arguments each a {@link Buffer}, an {@code Integer} or a {@code Float}
     */
    public synchronized void run(String name, long groups, int size, Object... arguments) {
        long kernel = kernels.computeIfAbsent(
                name, key -> owned(status -> CL10.clCreateKernel(program, key, status), CL10::clReleaseKernel));
        for (int i = 0; i < arguments.length; i++) {
            check(
                    arguments[i] instanceof Buffer buffer
                            ? CL10.clSetKernelArg1p(kernel, i, buffer.handle)
                            : arguments[i] instanceof Float number
                                    ? CL10.clSetKernelArg1f(kernel, i, number)
                                    : CL10.clSetKernelArg1i(kernel, i, (Integer) arguments[i]));
        }
        try (MemoryStack stack = MemoryStack.stackPush()) {
            check(CL10.clEnqueueNDRangeKernel(
                    kernelQueue, kernel, 1, null, stack.pointers(groups * size), stack.pointers(size), null, null));
        }
        check(CL10.clFlush(kernelQueue));
    }

    /** Waits for every kernel that has been asked for. */
    public void finish() {
        checkWait(CL10.clFinish(kernelQueue));
    }

    /** Whether any call has failed. A driver may then refuse all others until the device is opened again. */
    public boolean hasFailed() {
        return failed;
    }

    /** Checks a wait for kernels, which a driver may have compiled only as they ran. */
    private void checkWait(int status) {
        SignalHandlers.restore();
        check(status);
    }

    private void check(int status) {
        if (status == CL10.CL_SUCCESS) {
            return;
        }
        failed = true;
        String problem = switch (status) {
            case CL10.CL_MEM_OBJECT_ALLOCATION_FAILURE, CL10.CL_OUT_OF_HOST_MEMORY ->
                " ran out of memory; close other programs that use it, set engine.memory to the megabytes that are free,";
            case CL10.CL_INVALID_BUFFER_SIZE ->
                " cannot hold so large a codebook or block of rows; use fewer codes or columns,";
            default ->
                " failed with OpenCL's error " + status
                        + "; try again, set engine.memory to the megabytes that are free,";
        };
        throw new InputException(
                "engine",
                info.name() + problem
                        + " or use the engine \"local\". If the run saved a checkpoint, --resume carries on from it");
    }

    @Override
    public synchronized void close() {
        while (!releases.isEmpty()) {
            releases.pop().run();
        }
    }
}
