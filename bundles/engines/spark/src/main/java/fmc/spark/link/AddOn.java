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

/** The cluster behind the add-on's gateway, which takes a request as a list: a verb and its arguments. */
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
        // A wrong word is refused before there is anything to clear up.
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
            Path cargo = ExecutorArchive.pack(context, home, scratch.folder());
            cluster.send("start", Objects.requireNonNullElse(master, ""), cargo.toString(), home.toString());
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

    private Object send(Object... request) {
        return gateway.apply(List.of(request));
    }

    private synchronized Object ask(Object... request) {
        try {
            return send(request);
        } catch (IllegalStateException e) {
            throw new UncheckedIOException("Spark failed: " + explained(e), new IOException(e));
        }
    }

    @Override
    public int slots() {
        return (Integer) ask("slots");
    }

    @Override
    public synchronized void share(long order, byte[] work, long family, int partitions, long[] mail) {
        released.forEach(old -> ask("release", old));
        released.clear();
        ask("share", order, work, family, partitions, mail);
    }

    @Override
    public byte[][] run(long order, int[] partitions, long most) {
        return (byte[][]) ask("run", order, partitions, most);
    }

    @Override
    public void post(long order, int[] addresses) {
        ask("post", order, addresses);
    }

    @Override
    public synchronized void release(long order) {
        released.add(order);
    }

    @Override
    public void forget(long order) {
        ask("forget", order);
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
