package fmc.spark.link;

import fmc.api.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;

/** The cluster as the Spark add-on offers it. A call to the add-on's gateway is a list: a verb and its arguments. */
public final class AddOn implements Cluster {
    private final Function<List<?>, Object> gateway;
    private final Runnable end;
    private final List<Long> released = new ArrayList<>();

    private AddOn(Function<List<?>, Object> gateway, Runnable end) {
        this.gateway = gateway;
        this.end = end;
    }

    /** Starts an application, in this process if spark-submit started that, and otherwise in another. */
    public static Cluster start(BundleContext context, @Nullable String master) {
        Path home = Path.of(Objects.requireNonNullElse(context.getProperty("fmc.home"), ""));
        Function<List<?>, Object> submitted = submitted(context);
        Installation spark = submitted == null ? Installation.in(home) : null;
        if (spark != null && master == null) {
            throw new InputException(
                    "master",
                    "is needed, except under spark-submit; give one such as \"spark://host:7077\" or \"local-cluster[2,1,1024]\"");
        }
        // An invalid log level is refused now, before there is anything to clean up.
        LogLevel.chosen();
        ScratchFolder scratch = new ScratchFolder();
        AddOn cluster = null;
        try {
            if (spark == null) {
                cluster = new AddOn(Objects.requireNonNull(submitted), scratch::close);
            } else {
                GatewayProcess process = new GatewayProcess(spark, Objects.requireNonNull(master), scratch.folder());
                cluster = new AddOn(process, () -> {
                    process.close();
                    scratch.close();
                });
            }
            Path archive = ExecutorArchive.pack(context, home, scratch.folder());
            cluster.send("start", Objects.requireNonNullElse(master, ""), archive.toString(), home.toString());
            return cluster;
        } catch (IOException | IllegalStateException e) {
            (cluster == null ? (Runnable) scratch::close : cluster.end).run();
            throw new InputException("Spark did not start: " + explained(e));
        }
    }

    @SuppressWarnings("unchecked")
    private static @Nullable Function<List<?>, Object> submitted(BundleContext context) {
        try {
            return context.getServiceReferences(Function.class, "(fmc.spark=gateway)").stream()
                    .findFirst()
                    .map(context::getService)
                    .orElse(null);
        } catch (InvalidSyntaxException e) {
            throw new AssertionError(e);
        }
    }

    private static String explained(Exception failure) {
        return failure.getMessage()
                + (LogLevel.chosen() == LogLevel.ALL
                        ? ""
                        : " (JAVA_OPTS=-D" + LogLevel.PROPERTY + "=all shows Spark's log)");
    }

    private Object send(Object... call) {
        return gateway.apply(List.of(call));
    }

    private synchronized Object ask(Object... call) {
        try {
            return send(call);
        } catch (IllegalStateException e) {
            throw new UncheckedIOException("Spark failed: " + explained(e), new IOException(e));
        }
    }

    @Override
    public int slots() {
        return (Integer) ask("slots");
    }

    @Override
    public synchronized void share(long request, byte[] work, long partitioning, int partitions, long[] shuffles) {
        released.forEach(old -> ask("release", old));
        released.clear();
        ask("share", request, work, partitioning, partitions, shuffles);
    }

    @Override
    public byte[][] run(long request, int[] partitions, long most) {
        return (byte[][]) ask("run", request, partitions, most);
    }

    @Override
    public void shuffle(long request, int[] destinations) {
        ask("shuffle", request, destinations);
    }

    @Override
    public synchronized void release(long request) {
        released.add(request);
    }

    @Override
    public void forget(long request) {
        ask("forget", request);
    }

    @Override
    public void close() {
        try {
            if (!(gateway instanceof GatewayProcess)) {
                ask("stop");
            }
        } finally {
            end.run();
        }
    }
}
