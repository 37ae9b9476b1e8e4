package fmc.gpu;

import fmc.api.data.Dataset;
import fmc.compute.search.provider.SearchDevice;
import fmc.compute.search.provider.SearchMethod;
import fmc.compute.search.provider.SearchProvider;
import fmc.gpu.opencl.Device;
import fmc.gpu.opencl.DeviceInfo;
import fmc.local.LocalRunner;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** The local engine, with a device for its searches. */
final class GpuRunner extends LocalRunner implements SearchDevice {
    /** Codes beyond float32 are left to float64. */
    private static final SearchMethod IN_FLOAT64 = SearchMethod.byBlock(
            winners -> IntStream.range(0, winners.first.length).forEach(winners::amongAll));

    private final DeviceInfo info;
    private final long words;
    private final int threads;
    private final AtomicLong searches = new AtomicLong();
    private SharedDevice opened;

    /** Rows may take so many bytes of the device. */
    GpuRunner(int threads, DeviceInfo info, long bytes) {
        super(threads);
        this.info = info;
        this.threads = threads;
        words = bytes / Float.BYTES;
        opened = new SharedDevice(new Device(info, source()), words, threads);
    }

    /** A server or a notebook outlives a failure, so its next run opens the device afresh. */
    synchronized SharedDevice shared() {
        if (opened.device.hasFailed()) {
            opened.close();
            opened = new SharedDevice(new Device(info, source()), words, threads);
        }
        return opened;
    }

    private static String source() {
        try (InputStream text = GpuRunner.class.getResourceAsStream("search.cl")) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public SearchProvider open(Dataset data) {
        SharedDevice shared = shared();
        DeviceRows rows = new DeviceRows(shared, data);
        return (targets, arithmetic) -> rows.float32
                .scores(targets, arithmetic)
                .<SearchMethod>map(table -> {
                    searches.incrementAndGet();
                    return new DeviceSearch(shared, rows, table, targets, arithmetic);
                })
                .orElse(IN_FLOAT64);
    }

    @Override
    public String deviceName() {
        return info.name();
    }

    @Override
    public long searches() {
        return searches.get();
    }

    @Override
    public synchronized void close() {
        super.close();
        opened.close();
    }
}
